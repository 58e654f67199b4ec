"""Stating what is known of a person."""

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from namefold.core.review.facts import GENERATIONS, Facts
from namefold.core.review.families.finding import Family
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.wording import Wording
from namefold.gui.widgets import look


class FactsDialog(QDialog):
    def __init__(self, family: Family, person: int, parent: QWidget) -> None:
        super().__init__(parent)
        tr, groups, size = self.tr, family.state.groups, Wording(self).size
        self.setWindowTitle(tr("What you know"))
        known = groups.facts.get(person, Facts())
        self.died = QLineEdit("" if known.died is None else str(known.died), placeholderText=tr("Not known"))
        self.died.setValidator(QRegularExpressionValidator(QRegularExpression("-?[0-9]{0,4}"), self))
        self.died.setToolTip(tr("A year. One before Christ is negative"))
        self.generation, self.widow_of, self.successor = QComboBox(), QComboBox(), QComboBox()
        related = [each for each in (known.widow_of, known.successor) if each is not None]
        others = [each for each in dict.fromkeys([*family.people, *related]) if each != person]
        people = {f"{one_line(groups.name(g), 50)} · {size(groups, g)}": g for g in others}
        for box, choices, chosen in (
            (
                self.generation,
                dict(zip((tr("Senior"), tr("Junior")), GENERATIONS, strict=True)),
                known.generation,
            ),
            (self.widow_of, people, known.widow_of),
            (self.successor, people, known.successor),
        ):
            box.addItem(tr("Not stated"))
            for text, value in choices.items():
                box.addItem(text, value)
            box.setCurrentIndex(max(box.findData(chosen), 0))
        buttons = look.dialog_buttons(self)
        layout = QFormLayout(self)
        layout.addRow(
            look.plain_label(f"{one_line(groups.name(person))} · {size(groups, person)}", "heading")
        )
        layout.addRow(tr("&Died in"), self.died)
        layout.addRow(tr("&Senior or junior"), self.generation)
        layout.addRow(tr("&Widow of"), self.widow_of)
        layout.addRow(tr("Succeeded &by"), self.successor)
        effect = tr(
            "Rows dated after the death go to the successor, if the name fits. "
            "Otherwise they are listed as posthumous, and do not lengthen the career."
        )
        layout.addRow(look.plain_label(effect, "muted", wrap=True))
        layout.addRow(buttons)

    @property
    def facts(self) -> Facts:
        year = self.died.text()
        died = int(year) if year.strip("-0") else None
        return Facts(died, *(box.currentData() for box in (self.generation, self.widow_of, self.successor)))
