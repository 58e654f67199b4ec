"""The monkey's folder: the files that it may choose, and what other programs do to them meanwhile."""

import csv
import json
import os
import shutil
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from namefold.core.base.errors import NamefoldError
from namefold.core.edits.step import Step
from namefold.core.project import editing
from namefold.core.project.database import is_open_here
from namefold.core.project.project import Project
from namefold.core.review import commands
from namefold.resources import FOLDER

FIXTURES = Path(__file__).parents[2] / "fixtures"
NEW_COLUMN = {"header": "seen", "copy": False, "text": "no"}
SMALL_FILES = {
    "two.csv": "name\nAnn Roe\nAnn Roe.\n",
    "one.csv": "printer,year\nUrsula Tamplin,1610\n",
    "odd.csv": 'name;year;note\n<b>Zoë & Co;n.d.;=1+1\n"Zoe\x07 & Co";1590;\nשלום;;x\n;;\nDo.;1591;{0}\n',
    "authority.csv": 'id,name,years\n7,"Marrable, Francis",1619-1668\n8,"Quennell, Thomas",\n9,Ann Roe,\n',
    "variants.csv": "spelling,standard name\nThomas Quennell,T. Q.\nAnn Roe,Roe\nAnn Roe.,Another\n",
    "figures.csv": "n,year\n1,1590\n2.0,03/04/1591\n2.0,03/04/1591\n 3,\n",
    "a recipe.json": json.dumps(
        {"namefold recipe": 1, "steps": [{"do": "add column", "columns": ["year"], **NEW_COLUMN}]}
    ),
    "empty.csv": "",
    "broken.namefold": "not a project",
}


def confine_writing(folder):
    """Typing in a path box must never put a file anywhere else."""

    def audit(event, arguments):
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            paths = arguments[:1]
        elif event in ("os.rename", "os.mkdir"):
            paths = arguments[: 1 + (event == "os.rename")]
        else:
            return
        for path in paths:
            name = None if isinstance(path, int) else os.fsdecode(path)
            if name and name != os.devnull and not Path(name).resolve().is_relative_to(folder):
                raise PermissionError(13, "Permission denied", name)

    sys.addaudithook(audit)


def _read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


class World:
    def __init__(self, folder, random):
        self.folder, self.random, self._numbers = folder / "files", random, count()
        self.folder.mkdir()
        self.catalogues = {}
        for name, source in (("imprints", FOLDER / "sample.csv"), ("printers", FIXTURES / "printers.csv")):
            header, *rows = _read(source)
            for part, start in (("", 0), (" more", 60)):
                self._put(self.folder / f"{name}{part}.csv", [header, *rows[start : start + 60]])
        for name, text in SMALL_FILES.items():
            (self.folder / name).write_text(text, "utf-8")
        shutil.copy(FIXTURES / "files" / "16_rich_workbook.xlsx", self.folder / "workbook.xlsx")
        shutil.copy(FIXTURES / "formats" / "project-1.namefold", self.folder / "first release.namefold")
        self.copy = None

    def _put(self, path, rows):
        self.catalogues[path] = rows
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)

    def file_for(self, kinds, title):
        """Mostly a file that suits what a file dialog asks for, and sometimes any."""
        files, luck = sorted(path for path in self.folder.iterdir() if path.is_file()), self.random.random()
        if luck < 0.15:
            return self.random.choice(files)
        if "colleague" in title and self.copy and luck < 0.8:
            return self.copy
        if named := [path for path in files if path.stem[:7] in title.lower() and len(path.stem) > 6]:
            return self.random.choice(named)
        if "csv" in kinds and luck < 0.6:
            return self.random.choice(list(self.catalogues))
        return self.random.choice([path for path in files if f"*{path.suffix}" in kinds] or files)

    def new_file(self):
        return self.folder / f"saved {next(self._numbers)}"

    def edit_a_catalogue(self, project):
        sources = [batch.sheet.source.path for batch in project.state.catalogue.batches] if project else []
        random = self.random
        path = random.choice([each for each in self.catalogues if each in sources] or list(self.catalogues))
        header, *rows = self.catalogues[path]
        for _ in range(3):
            row = random.choice(rows)
            column = random.randrange(len(row))
            row[column] = random.choice(["", row[column] + "e", random.choice(rows)[column]])
        rows.pop(random.randrange(len(rows)))
        rows.insert(random.randrange(len(rows)), list(random.choice(rows)))
        if random.random() < 0.3:
            random.shuffle(rows)
        self._put(
            path,
            [[*row[1:], row[0]] for row in (header, *rows)] if random.random() < 0.2 else [header, *rows],
        )

    def copy_of(self, project):
        return Path(shutil.copy(project.path, self.folder / f"copy {next(self._numbers)}.namefold"))

    def let_a_colleague_work(self, project):
        if self.copy is None or self.random.random() < 0.5:
            self.copy = self.copy_of(project)
        if not self.copy.exists() or is_open_here(self.copy):
            return
        try:
            theirs = Project.open(self.copy)
        except NamefoldError:
            return
        theirs.author, groups = "Colleague", theirs.state.groups
        largest = (-groups.size).argsort(kind="stable")[:5].tolist()
        for _ in range(3 * (len(largest) > 1)):
            state, (a, b) = theirs.state, self.random.sample(largest, 2)
            choices = (
                commands.merge(state, [a, b]),
                commands.rename(state, a, "Theirs"),
                commands.reject(state, [a]),
            )
            theirs.decide(self.random.choice(list(filter(None, choices))))
        with suppress(NamefoldError):
            batch_id = editing.batch_ids(theirs.workspace)[0]
            table = theirs.workspace.setup.table(batch_id)
            typed = {"text": f"Theirs {next(self._numbers)}", "as read": None}
            step = Step("type", (self.random.choice(table.column_ids),), typed, table.row_ids[:1])
            theirs.commit(editing.edit(theirs.workspace, batch_id, step))
        theirs.close()

    def tamper_with(self, project):
        """As sync programs and tidy people do."""
        what = self.random.choice(["delete", "same", "newer"])
        if what == "delete":
            project.path.unlink()
        else:
            self.copy = self.copy_of(project)
            if what == "newer":
                self.let_a_colleague_work(project)
            self.copy.replace(project.path)
            self.copy = None
        return what
