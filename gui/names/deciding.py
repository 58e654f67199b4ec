"""The Review commands: what is selected in the Names tab, turned into decisions."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from namefold.core.review import commands
from namefold.core.review.authority import Entry
from namefold.core.review.close_up import Evidence
from namefold.core.review.decisions import Decision
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.dialogs import ConfidenceDialog, OtherGroupDialog, SplitDialog
from namefold.gui.names.graph import Node
from namefold.gui.names.group_list import GroupList
from namefold.gui.names.group_view import GroupView
from namefold.gui.widgets import look
from namefold.gui.widgets.actions import action
from namefold.gui.work.document import QUICK_CLAUSES, Document

Judgement = Callable[[State, list[int]], Decision | None]


class Deciding(QObject):
    def __init__(self, document: Document, groups: GroupList, view: GroupView, tab: QWidget) -> None:
        super().__init__(tab)
        self._document, self._groups, self._view, self._tab = document, groups, view, tab
        self._left_behind: set[int] = set()
        self._next_mention: int | None = None
        self.actions: list[QAction] = []
        tr, add = self.tr, self._add
        self.same = add(
            tr("&Same"), tr("These spellings are one name"), "S", lambda: self._judge(commands.accept)
        )
        self.different = add(
            tr("&Different"),
            tr("These spellings, or the selected ones, are other names"),
            "D",
            self._different,
        )
        self.unsure = add(tr("&Unsure"), tr("Leave this for later"), "U", lambda: self._judge(commands.doubt))
        self.confident = add(
            tr("&Accept confident groups…"),
            tr("Accept every group above a confidence"),
            "A",
            self._accept_confident,
        )
        self.take_out = add(
            tr("&Take out"), tr("The selected spellings or rows are someone else"), "T", self._take_out
        )
        self.move = add(
            tr("Mo&ve to another group…"), tr("Move the selected spellings or rows"), "V", self._move
        )
        self.merge = add(
            tr("&Merge…"), tr("Merge the selected groups, or this one with another"), "M", self._merge
        )
        self.join = add(
            tr("&Join the offered group"),
            tr("Take the selected offer, or the first"),
            "J",
            view.offers.take_current,
        )
        self.split = add(tr("S&plit by year…"), tr("Divide the group into two people"), "Y", self._split)
        self.cut = add(tr("&Cut link"), tr("Cut the selected link, or else the weakest"), "C", self._cut)
        self.use = add(
            tr("Use as standard &name"), tr("Name the group by the selected spelling"), "P", self._use
        )
        self.rename = add(tr("&Rename"), tr("Type the standard name"), "F2", lambda: _edit(view.heading.name))
        self.note = add(tr("N&ote"), tr("Write a note on this group"), "N", lambda: _edit(view.note))

        view.selection_changed.connect(self.enable)
        view.spellings.table.doubleClicked.connect(self.use.trigger)
        view.heading.split_wanted.connect(self._split)
        view.heading.match_refused.connect(lambda: self._match(None))
        view.offers.matched.connect(self._match)
        view.offers.joined.connect(
            lambda other: self._decide(commands.merge(self._state, [self._group, other]))
        )
        view.graph.dragged.connect(self._drop)
        for field, command in ((view.heading.name, commands.rename), (view.note, commands.note)):
            field.editingFinished.connect(lambda field=field, command=command: self._typed(field, command))
            field.returnPressed.connect(groups.setFocus)
        for widget in (view.spellings.table, view.rows.table, view.graph):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            widget.addActions(
                [self.take_out, self.move, self.use, *([self.cut] if widget is view.graph else [])]
            )

    def _add(self, text: str, tip: str, keys: str, run: Callable[[], object]) -> QAction:
        self.actions.append(action(self._tab, text, tip, keys, run))
        return self.actions[-1]

    def enable(self) -> None:
        evidence = self._view.evidence if self._tab.isVisible() else None
        for each in self.actions:
            each.setEnabled(evidence is not None)
        self.confident.setEnabled(self._tab.isVisible())
        if evidence is None:
            return
        some = len(self._view.selected_mentions())
        spans = evidence.state.groups.spans
        self.take_out.setEnabled(0 < some < len(evidence.mentions))
        self.move.setEnabled(some > 0)
        self.use.setEnabled(len(self._view.spellings.selected) == 1)
        self.join.setEnabled(bool(self._view.offers.buttons))
        self.split.setEnabled(bool(spans.first[evidence.group] < spans.last[evidence.group]))
        self.cut.setEnabled(bool(self._view.graph.picked_link or evidence.weakest))

    def where_next(self) -> tuple[int | None, bool]:
        """A mention whose group to select in a new state, and whether to list that whatever the filter."""
        evidence = self._view.evidence
        mention = evidence.best_mention if evidence and self._next_mention is None else self._next_mention
        pin = mention not in self._left_behind
        if self._document.up_to_date:
            self._left_behind.clear()
        return mention, pin

    @property
    def _evidence(self) -> Evidence:
        assert self._view.evidence
        return self._view.evidence

    @property
    def _state(self) -> State:
        return self._evidence.state

    @property
    def _group(self) -> int:
        return self._evidence.group

    def _decide(self, decision: Decision | None) -> bool:
        return decision is not None and self._document.decide(decision)

    def _judge(self, command: Judgement) -> None:
        """Decide on the selected groups, and move on."""
        self._judge_these(command, self._state, self._groups.selected, self._groups.after_selection())

    def _judge_these(
        self, command: Judgement, state: State, groups: list[int], following: int | None
    ) -> None:
        if self._view.evidence:
            self._left_behind.add(self._view.evidence.best_mention)
        if len(groups) > QUICK_CLAUSES:
            self._document.decide_in_bulk(lambda progress: command(state, groups))
            return
        decision = command(state, groups)
        if decision is None:
            self._document.told.emit(self.tr("There is only one spelling here, so nothing to tell apart."))
        self._next_mention = None if following is None else Evidence(state, following).best_mention
        decided = self._decide(decision)
        self._next_mention = None
        if not decided:
            self._left_behind.clear()
        elif following is not None and self._view.evidence and self._state is state:
            self._groups.go_to(following)  # The next key must not wait for this decision to show.

    def _different(self) -> None:
        if self.take_out.isEnabled() and len(self._groups.selected) == 1:
            self._take_out()
        else:
            self._judge(commands.reject)

    def _accept_confident(self) -> None:
        state = self._document.state
        assert state
        dialog = ConfidenceDialog(state, self._tab)
        dialog.accepted.connect(lambda: self._judge_these(commands.accept, state, dialog.groups, None))
        look.open_dialog(dialog)

    def _take_out(self) -> None:
        self._decide(commands.take_out(self._state, self._group, self._view.selected_mentions()))

    def _cut(self) -> None:
        evidence = self._evidence
        if link := self._view.graph.picked_link or evidence.weakest:
            self._decide(
                commands.take_out(self._state, self._group, evidence.mentions_spelled(evidence.beyond(link)))
            )

    def _split(self) -> None:
        state, group = self._state, self._group
        dialog = SplitDialog(self._evidence, self._tab)
        dialog.accepted.connect(lambda: self._decide(commands.split_at(state, group, dialog.year.value())))
        look.open_dialog(dialog)

    def _merge(self) -> None:
        state, groups = self._state, self._groups.selected
        if len(groups) > 1:
            self._decide(commands.merge(state, groups))
        else:
            prompt = self.tr("Merge “{0}” with which group?").format(
                one_line(state.groups.name(groups[0]), 80)
            )
            self._ask_group(prompt, self.tr("Merge"), lambda other: commands.merge(state, [*groups, other]))

    def _move(self) -> None:
        state, mentions = self._state, self._view.selected_mentions()
        prompt = self.tr("Move the selection to which group?")
        self._ask_group(prompt, self.tr("Move"), lambda other: commands.move(state, mentions, other))

    def _ask_group(self, prompt: str, verb: str, make: Callable[[int], Decision]) -> None:
        dialog = OtherGroupDialog(self._state, self._group, prompt, verb, self._tab)
        dialog.accepted.connect(lambda: self._decide(make(dialog.list.selected[0])))
        look.open_dialog(dialog)

    def _drop(self, node: Node, onto: Node | None, screen: QPoint) -> None:
        target = onto.group if onto else self._groups.group_at(screen)
        if target is None or target == node.group:
            self._document.told.emit(
                self.tr("To move a spelling, drop it on another group, here or in the table.")
            )
            return
        if node.group == self._group:
            mentions = self._evidence.mentions_of[node.spelling]
        else:  # A neighbour's node stands for its whole group.
            mentions = self._state.groups.mentions_of(node.group)
        self._decide(commands.move(self._state, mentions, target))

    def _use(self) -> None:
        self._decide(
            commands.rename(self._state, self._group, self._evidence.text(self._view.spellings.selected[0]))
        )

    def _match(self, entry: Entry | None) -> None:
        self._decide(commands.match(self._state, self._group, entry))

    def save_typing(self) -> None:
        """Record a name or note that is still being typed."""
        self._typed(self._view.heading.name, commands.rename)
        self._typed(self._view.note, commands.note)

    def _typed(self, field: QLineEdit, command: Callable[[State, int, str], Decision]) -> None:
        if not field.isModified() or self._view.evidence is None:
            return
        field.setModified(False)
        text, groups = field.text().strip(), self._state.groups
        before = groups.notes.get(self._group, "") if field is self._view.note else groups.name(self._group)
        if text == before or not (text or field is self._view.note):
            field.setText(before)
        else:
            self._decide(command(self._state, self._group, text))


def _edit(field: QLineEdit) -> None:
    field.setFocus()
    field.selectAll()
