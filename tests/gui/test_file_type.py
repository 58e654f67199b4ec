import os
import subprocess
import sys

import pytest

from namefold.gui.desktop import file_type


@pytest.mark.skipif(sys.platform != "linux", reason="menu entries are Linux's")
def test_on_linux_the_menu_entry_claims_projects_whatever_the_folder_is_called(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", '/opt/100% "new" $é/namefold')
    entry, kind = tmp_path / "applications" / "namefold.desktop", tmp_path / "mime/packages/namefold.xml"
    file_type.register()
    lines = entry.read_text("utf-8").splitlines()
    assert r'Exec="/opt/100%% \\"new\\" \\$é/namefold" %f' in lines
    assert "MimeType=application/x-namefold;" in lines
    assert 'pattern="*.namefold"' in kind.read_text("utf-8")
    file_type.unregister()
    assert not entry.exists()
    assert not kind.exists()


@pytest.mark.skipif(os.name != "nt", reason="the registry is Windows'")
def test_on_windows_the_type_leads_to_the_program_until_it_is_taken_back(monkeypatch):
    import winreg

    # Under a key of its own, so that the tests leave the user's choices alone.
    monkeypatch.setattr(file_type, "_CLASSES", r"Software\Namefold tests")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", r"C:\My programs\namefold.exe")
    file_type.register()
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, file_type._CLASSES) as classes:
        kind = winreg.QueryValue(classes, ".namefold")
        command = winreg.QueryValue(classes, rf"{kind}\shell\open\command")
        assert command == r'"C:\My programs\namefold.exe" "%1"'
        file_type.unregister()
        assert winreg.QueryInfoKey(classes)[0] == 0
    winreg.DeleteKey(winreg.HKEY_CURRENT_USER, file_type._CLASSES)


def test_the_command_that_an_installed_namefold_registers_starts_it():
    result = subprocess.run([*file_type._command(), "--help"], capture_output=True, text=True, timeout=120)
    assert "Open the Namefold window" in result.stdout
