"""Making a double-click on a project open this copy of Namefold, for the one user and with no special rights.

On macOS the app declares the type itself.
"""

import ctypes
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.gui.desktop.system import run_system_program
from namefold.resources import FOLDER

_CLASSES = r"Software\Classes"
_CLASS = "Namefold.Project"
_ASSOCIATIONS_CHANGED = 0x08000000
_MENU_ENTRY = """\
[Desktop Entry]
Type=Application
Name=Namefold
Comment=Group the variant spellings of names in a spreadsheet
Exec={command} %f
Icon={icon}
Terminal=false
Categories=Office;
Keywords=names;spelling;catalogue;spreadsheet;
MimeType=application/x-namefold;
StartupWMClass=Namefold
"""
_MIME_TYPE = """\
<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-namefold">
    <comment>Namefold project</comment>
    <glob pattern="*.namefold"/>
  </mime-type>
</mime-info>
"""


def register() -> str:
    """Returns a sentence for the user."""
    _change(registered=True)
    return "A double-click on a project now opens Namefold. Do this again if you move Namefold's folder."


def unregister() -> str:
    _change(registered=False)
    return "A double-click on a project no longer opens Namefold."


def _change(*, registered: bool) -> None:
    if sys.platform == "darwin":
        raise NamefoldError("On macOS there is nothing to register: Namefold.app opens its projects.")
    try:
        (_change_registry if sys.platform == "win32" else _change_desktop_files)(registered)
    except OSError as error:
        raise NamefoldError(
            f"The system refused the change ({error.strerror}). Open projects from Namefold's File menu."
        ) from None


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    # pythonw opens no console beside the window. -P keeps the project's folder out of the imports.
    python = Path(sys.executable).with_name("pythonw.exe") if sys.platform == "win32" else sys.executable
    return [str(python), "-P", "-m", "namefold.gui.start.launch"]


def _change_registry(registered: bool) -> None:
    if sys.platform != "win32":
        raise NotImplementedError
    import winreg

    # Each key comes before those under it.
    values = {
        ".namefold": _CLASS,
        _CLASS: "Namefold project",
        rf"{_CLASS}\DefaultIcon": f"{_command()[0]},0",
        rf"{_CLASS}\shell": "open",
        rf"{_CLASS}\shell\open": "",
        rf"{_CLASS}\shell\open\command": f'{subprocess.list2cmdline(_command())} "%1"',
    }
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, _CLASSES) as classes:
        for key in values if registered else reversed(values):
            if registered:
                winreg.SetValue(classes, key, winreg.REG_SZ, values[key])
            else:
                with suppress(FileNotFoundError):
                    winreg.DeleteKey(classes, key)
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def _change_desktop_files(registered: bool) -> None:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    entry = _MENU_ENTRY.format(
        command=" ".join(map(_quoted, _command())), icon=FOLDER / "icons" / "namefold.svg"
    )
    for name, text in (("applications/namefold.desktop", entry), ("mime/packages/namefold.xml", _MIME_TYPE)):
        if registered:
            (data / name).parent.mkdir(parents=True, exist_ok=True)
            (data / name).write_text(text, "utf-8", "surrogateescape")
        else:
            (data / name).unlink(missing_ok=True)
    run_system_program("update-mime-database", str(data / "mime"))
    run_system_program("update-desktop-database", str(data / "applications"))


def _quoted(argument: str) -> str:
    """A menu entry's command is unescaped twice: as a value, then as a command."""
    escaped = re.sub(r'["`$\\]', r"\\\g<0>", argument)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%") + '"'
