"""Putting changed names, dates and places into the lines of a GEDCOM file."""

from collections import defaultdict
from collections.abc import Mapping

from namefold.core.sheets.gedcom.file import GedcomFile, GedcomLine
from namefold.core.sheets.gedcom.tree import OF_COUPLES, Detail, FamilyTree, events_in, name_in
from namefold.core.sheets.gedcom.values import as_date
from namefold.core.sheets.outline import NAME, CannotHold, Revision, Rewritten
from namefold.core.sheets.splicing import Splice, spliced

# For each part of a name: the piece that repeats it, and those that take some of its words.
_PIECES = (("GIVN", ("NPFX", "NICK", "SPFX", "NSFX")), ("SURN", ("SPFX",)), ("NSFX", ("NICK",)))
_MARKS = ',"()'


def rewrite(file: GedcomFile, tree: FamilyTree, revision: Revision) -> Rewritten:
    writer = _Writer(file, tree, revision.trial)
    for done, (row, texts) in enumerate(sorted(revision.cells.items())):
        if not done % 1000:
            revision.progress("Writing the family tree", done / len(revision.cells))
        writer.change(row, texts)
    writer.write_events()
    if not revision.trial:
        writer.result.data = file.packed(spliced(file.data, writer.splices))
    return writer.result


class _Writer:
    def __init__(self, file: GedcomFile, tree: FamilyTree, trial: bool) -> None:
        self._file, self._tree, self._trial = file, tree, trial
        self.result = Rewritten()
        self._changes: list[Splice] = []
        # Where several lines go in at one place, the deepest must come first.
        self._insertions: list[tuple[int, Splice]] = []
        self._events: dict[int, GedcomLine] = {}
        self._values: defaultdict[int, dict[str, str]] = defaultdict(dict)
        """By the start of an event's line, since a couple's event is in the rows of both."""
        self._new_events: defaultdict[tuple[int, str], dict[str, str]] = defaultdict(dict)

    @property
    def splices(self) -> list[Splice]:
        return [*self._changes, *(each for _, each in sorted(self._insertions, key=lambda each: -each[0]))]

    def change(self, row: int, texts: Mapping[str, str]) -> None:
        records = self._records(row)
        if NAME in texts or "surname" in texts:
            self._rename(row, records[0], texts)
        if "sex" in texts:
            sex = self.result.cells[row, "sex"] = texts["sex"].upper()
            if sex not in ("", "M", "F", "U", *"X" * self._file.is_seven):
                raise CannotHold(texts["sex"], "GEDCOM's sexes are M, F and U")
            self._set(records[0], "SEX", sex)
        for header, text in texts.items():
            if detail := self._tree.details.get(header):
                self._set_detail(row, records, detail, text)

    def write_events(self) -> None:
        for start, values in self._values.items():
            for tag, text in sorted(values.items()):
                self._set(self._events[start], tag, text)
        for (end, event), values in self._new_events.items():
            lines = (self._line(2, tag, text) for tag, text in sorted(values.items()))
            self._insertions.append((1, self._file.after(end, self._line(1, event, ""), *lines)))

    def _records(self, row: int) -> list[GedcomLine]:
        return list(map(self._file.record, (self._tree.people[row], *self._tree.unions.get(row, ()))))

    def _line(self, level: int, tag: str, text: str) -> bytes:
        return self._file.line(level, tag, text, self._trial)

    def _set(self, parent: GedcomLine, tag: str, text: str) -> None:
        """A blank text removes the line."""
        line, level = parent.first(tag), parent.level + 1
        if text == self._file.text(line):
            return
        if line is None:
            self._insertions.append((level, self._file.after(parent.end, self._line(level, tag, text))))
        elif line.all("CONC", "CONT") or (line.children and not text):
            raise CannotHold(
                text or self._file.text(line),
                "other lines depend on this one. Change it in your genealogy program",
            )
        else:
            self._changes.append(
                Splice(line.start, line.end, self._line(level, tag, text))
                if text
                else self._file.without(line)
            )

    def _rename(self, row: int, person: GedcomLine, texts: Mapping[str, str]) -> None:
        new = old = name_in(self._file, line := person.first("NAME"))
        if NAME in texts:
            known = self._tree.names.get(texts[NAME])
            # A name that the file has without slashes must not cost this one its surname.
            new = known if known and (known.surname or not old.surname) else old.respelled(texts[NAME])
        if "surname" in texts:
            if "/" in (surname := texts["surname"]):
                raise CannotHold(surname, "in GEDCOM a slash ends the surname")
            given = new.given if new.surname else new.given.removesuffix(surname).strip()
            new = new._replace(given=given, surname=surname)
        self.result.cells |= {(row, NAME): new.whole, (row, "surname"): new.surname}
        if new == old:
            return
        self._set(person, "NAME", new.written)
        for (tag, others), was, now in zip(_PIECES, old, new, strict=True):
            if line and any(new) and was != now and (piece := self._file.text(line.first(tag))):
                elsewhere = {word for each in line.all(*others) for word in _words(self._file.text(each))}
                words = [word for word in now.split() if _words(word).isdisjoint(elsewhere - _words(piece))]
                listed = ", " in piece and piece.count(",") == piece.count(" ") and "," not in now
                self._set(line, tag, (", " if listed else " ").join(words))

    def _set_detail(self, row: int, records: list[GedcomLine], detail: Detail, text: str) -> None:
        alike = [(event, record) for _, event, record in events_in(records) if event.tag == detail.event]
        event, record = (
            alike[detail.nth]
            if detail.nth < len(alike)
            else (None, self._owner(records, detail, len(alike), text))
        )
        if detail.tag == "DATE" and text:
            text = self._date(text, self._file.text(event and event.first("DATE")))
        if event:
            self._events[event.start] = event
        values = self._values[event.start] if event else self._new_events[record.last_end, detail.event]
        if values.setdefault(detail.tag, text) != text:
            raise CannotHold(
                text,
                f"the couple share their {detail.header}, and the other's row has “{values[detail.tag]}”",
            )
        self.result.cells[row, detail.header] = text
        family = next((each for each in self._tree.unions.get(row, ()) if each.start == record.start), None)
        for spouse in self._tree.spouses[family] if family else ():
            theirs = [each for _, each, _ in events_in(self._records(spouse)) if each.tag == detail.event]
            if event is None and len(self._tree.unions[spouse]) > 1:
                raise CannotHold(
                    text, "one of the couple has several families. Add the event in your genealogy program"
                )
            nth = [each.start for each in theirs].index(event.start) if event else len(theirs)
            self.result.cells[spouse, detail._replace(nth=nth).header] = text

    def _owner(self, records: list[GedcomLine], detail: Detail, count: int, text: str) -> GedcomLine:
        """The record that is to have a new event."""
        if detail.nth > count:
            raise CannotHold(text, f"“{detail._replace(nth=count).header}” is to be filled first")
        if detail.event not in OF_COUPLES:
            if any(record.first(detail.event) for record in records[1:]):
                raise CannotHold(text, "a family has such an event. Add this one in your genealogy program")
            return records[0]
        if len(records) != 2:
            raise CannotHold(text, "this event belongs to a family, and this person is in none or in several")
        return records[1]

    def _date(self, text: str, old: str) -> str:
        """A date that was never GEDCOM's may be tidied without becoming so."""
        date = as_date(text, self._file.is_seven)
        if date is None and (not old or as_date(old, self._file.is_seven) or "@" in text):
            raise CannotHold(
                text, "GEDCOM's dates are like 3 MAR 1850, ABT 1850, BEF 1850 or BET 1850 AND 1855"
            )
        return date or text


def _words(text: str) -> set[str]:
    return {word.strip(_MARKS).casefold() for word in text.split()}
