"""The Review commands: what is selected in the Names tab, turned into decisions."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QWidget

from namefold.core.base.arrays import Ints
from namefold.core.review import commands
from namefold.core.review.close_up import CloseUp
from namefold.core.review.decisions import Decision
from namefold.core.review.listing import flagged
from namefold.core.review.state import State
from namefold.core.sheets.sheet import one_line
from namefold.gui.names.dialogs import ConfidenceDialog, OtherGroupDialog, SplitDialog
from namefold.gui.names.graph import Node
from namefold.gui.names.group_list import GroupList
from namefold.gui.names.group_view import GroupView
from namefold.gui.names.spellings import SPELLING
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
        tr, add = self.tr, self.add
        self.same = add(tr("&Same"), tr("These spellings are one name"), "S", self._same)
        self.different = add(
            tr("&Different"),
            tr("These spellings, or the selected ones, are other names"),
            "D",
            self._different,
        )
        self.unsure = add(tr("&Unsure"), tr("Leave this for later"), "U", lambda: self._judge(commands.doubt))
        self.not_a_name = add(
            tr("Not a na&me"), tr("This group, or the selection, names nobody"), "X", self._not_a_name
        )
        self.one_person = add(
            tr("One p&erson"),
            tr("Never flag this group as perhaps two people again"),
            "O",
            lambda: self._decide(commands.one_person(self._state, self._group)),
        )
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
            tr("Mer&ge…"), tr("Merge the selected groups, or this one with another"), "M", self._merge
        )
        self.join = add(
            tr("&Join the offered group"),
            tr("Take the first offer under “Could also be”"),
            "J",
            lambda: self._press("take"),
        )
        self.refuse = add(
            tr("Refuse t&he offered group"),
            tr("The first offer under “Could also be” is someone else"),
            "R",
            lambda: self._press("refuse"),
        )
        self.split = add(
            tr("S&plit into two people…"),
            tr("See the proposed split, and divide the group"),
            "Y",
            self._split,
        )
        self.cut = add(tr("&Cut link"), tr("Cut the selected link, or else the weakest"), "C", self._cut)
        self.use = add(
            tr("Use as standard &name"), tr("Name the group by the selected spelling"), "P", self._use
        )
        self.rename = add(tr("&Rename"), tr("Type the standard name"), "F2", lambda: _edit(view.heading.name))
        self.note = add(tr("N&ote"), tr("Write a note on this group"), "N", lambda: _edit(view.note))

        view.selection_changed.connect(self.enable)
        view.spellings.table.doubleClicked.connect(
            lambda index: self.use.trigger() if index.column() == SPELLING else None
        )
        view.heading.split.clicked.connect(self.split.trigger)
        view.heading.one_person.clicked.connect(self.one_person.trigger)
        view.heading.no_match.clicked.connect(
            lambda: self._decide(commands.match(self._state, self._group, None))
        )
        view.offers.decided.connect(self._decide)
        view.graph.dragged.connect(self._drop)
        for field, command in ((view.heading.name, commands.rename), (view.note, commands.note)):
            field.editingFinished.connect(lambda field=field, command=command: self._typed(field, command))
            field.returnPressed.connect(groups.setFocus)
        for widget in (view.spellings.table, view.rows.table, view.graph):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            widget.addActions(
                [
                    self.take_out,
                    self.move,
                    self.not_a_name,
                    self.use,
                    *([self.cut] if widget is view.graph else []),
                ]
            )

    def add(self, text: str, tip: str, keys: str, run: Callable[[], object]) -> QAction:
        self.actions.append(action(self._tab, text, tip, keys, run))
        return self.actions[-1]

    def enable(self) -> None:
        close_up = self._view.close_up if self._tab.isVisible() else None
        for each in self.actions:
            each.setEnabled(close_up is not None)
        self.confident.setEnabled(self._tab.isVisible())
        if close_up is None:
            return
        some = len(self._view.selected_mentions())
        groups, group = close_up.state.groups, close_up.group
        self.take_out.setEnabled(0 < some < len(close_up.mentions))
        self.move.setEnabled(some > 0)
        self.use.setEnabled(self._view.spellings.only_selected is not None)
        self.join.setEnabled(self._view.offers.first("take") is not None)
        self.refuse.setEnabled(self._view.offers.first("refuse") is not None)
        self.one_person.setEnabled(bool(groups.namesakes[group]))
        self.split.setEnabled(
            bool(groups.spans.first[group] < groups.spans.last[group] or groups.namesakes[group])
        )
        self.cut.setEnabled(close_up.linked and len(close_up.folds) > 1)

    def where_next(self) -> tuple[int | None, bool]:
        """A mention whose group to select in a new state, and whether to list that whatever the filter."""
        close_up = self._view.close_up
        mention = close_up.best_mention if close_up and self._next_mention is None else self._next_mention
        pin = mention not in self._left_behind
        if self._document.up_to_date:
            self._left_behind.clear()
        return mention, pin

    @property
    def _close_up(self) -> CloseUp:
        assert self._view.close_up
        return self._view.close_up

    @property
    def _state(self) -> State:
        return self._close_up.state

    @property
    def _group(self) -> int:
        return self._close_up.group

    def _decide(self, decision: Decision | None) -> bool:
        return decision is not None and self._document.decide(decision)

    def _judge(self, command: Judgement) -> None:
        """Decide on the selected groups, and move on."""
        self._judge_these(command, self._state, self._groups.selected, self._groups.after_selection())

    def _judge_these(
        self, command: Judgement, state: State, groups: list[int], following: int | None
    ) -> None:
        if self._view.close_up:
            self._left_behind.add(self._view.close_up.best_mention)
        if len(groups) > QUICK_CLAUSES:
            self._document.decide_in_bulk(lambda progress: command(state, groups))
            return
        decision = command(state, groups)
        if decision is None:
            self._document.told.emit(self.tr("There is only one spelling here, so nothing to tell apart."))
        self._next_mention = None if following is None else CloseUp(state, following).best_mention
        decided = self._decide(decision)
        self._next_mention = None
        if not decided:
            self._left_behind.clear()
        elif following is not None and self._view.close_up and self._state is state:
            self._groups.go_to(following)  # The next key must not wait for this decision to show.

    def _same(self) -> None:
        """Of several groups, the flagged ones are left to be judged singly."""
        groups, left_out = self._groups.selected, flagged(self._state.groups)
        kept = [group for group in groups if len(groups) == 1 or not left_out[group]]
        if kept:
            command = commands.accept if len(groups) == 1 else _accept_in_bulk
            self._judge_these(command, self._state, kept, self._groups.after_selection())
        if len(kept) < len(groups):
            text = self.tr("Accepted: {0:,}. Left out, as perhaps two people or for a doubtful match: {1:,}.")
            self._document.told.emit(text.format(len(kept), len(groups) - len(kept)))

    def _not_a_name(self) -> None:
        if self.take_out.isEnabled() and len(self._groups.selected) == 1:
            self._decide(commands.not_a_name(self._state, self._view.selected_mentions()))
        else:
            self._judge(_no_names)

    def _press(self, which: str) -> None:
        if button := self._view.offers.first(which):
            button.click()

    def _different(self) -> None:
        if self.take_out.isEnabled() and len(self._groups.selected) == 1:
            self._take_out()
        else:
            self._judge(commands.reject)

    def _accept_confident(self) -> None:
        state = self._document.state
        assert state
        dialog = ConfidenceDialog(state, self._tab)
        dialog.accepted.connect(lambda: self._judge_these(_accept_in_bulk, state, dialog.groups, None))
        look.open_dialog(dialog)

    def _take_out(self) -> None:
        self._decide(commands.take_out(self._state, self._group, self._view.selected_mentions()))

    def _cut(self) -> None:
        close_up = self._close_up
        if link := self._view.graph.picked_link or close_up.weakest:
            self._decide(
                commands.take_out(self._state, self._group, close_up.mentions_spelled(close_up.beyond(link)))
            )
        else:
            self._document.told.emit(self.tr("No link here is in doubt. Click one in the graph to cut it."))

    def _split(self) -> None:
        dialog = SplitDialog(self._close_up, self._tab)
        dialog.accepted.connect(lambda: self._decide(dialog.decision()))
        look.open_dialog(dialog)

    def _merge(self) -> None:
        state, groups = self._state, self._groups.selected
        if len(groups) > 1:
            self._decide(commands.merge(state, groups))
        else:
            prompt = self.tr("Merge “{0}” with which group?").format(
                one_line(state.groups.name(groups[0]), 80)
            )
            self._ask_group(
                None, prompt, self.tr("Merge"), lambda other: commands.merge(state, [*groups, other])
            )

    def _move(self) -> None:
        state, mentions = self._state, self._view.selected_mentions()
        prompt = self.tr("Move the selection to which group?")
        self._ask_group(
            mentions, prompt, self.tr("Move"), lambda other: commands.move(state, mentions, other)
        )

    def _ask_group(
        self, mentions: Ints | None, prompt: str, verb: str, make: Callable[[int], Decision]
    ) -> None:
        dialog = OtherGroupDialog(self._close_up, mentions, self._groups.finder, prompt, verb, self._tab)
        dialog.accepted.connect(lambda: dialog.chosen is None or self._decide(make(dialog.chosen)))
        look.open_dialog(dialog)

    def _drop(self, node: Node, onto: Node | None, screen: QPoint) -> None:
        target = onto.group if onto else self._groups.group_at(screen)
        if target is None or target == node.group:
            self._document.told.emit(
                self.tr("To move a spelling, drop it on another group, here or in the table.")
            )
            return
        if node.group == self._group:
            mentions = self._close_up.fold_of[node.spelling].mentions
        else:  # A neighbour's node stands for its whole group.
            mentions = self._state.groups.mentions_of(node.group)
        self._decide(commands.move(self._state, mentions, target))

    def _use(self) -> None:
        if (spelling := self._view.spellings.only_selected) is not None:
            self._decide(commands.rename(self._state, self._group, self._close_up.text(spelling)))

    def save_typing(self) -> None:
        """Record a name or note that is still being typed."""
        self._typed(self._view.heading.name, commands.rename)
        self._typed(self._view.note, commands.note)

    def _typed(self, field: QLineEdit, command: Callable[[State, int, str], Decision]) -> None:
        if not field.isModified() or self._view.close_up is None:
            return
        field.setModified(False)
        text, groups = field.text().strip(), self._state.groups
        before = groups.notes.get(self._group, "") if field is self._view.note else groups.name(self._group)
        if text == before or not (text or field is self._view.note):
            field.setText(before)
        else:
            self._decide(command(self._state, self._group, text))


def _accept_in_bulk(state: State, groups: list[int]) -> Decision:
    return replace(commands.accept(state, groups), bulk=True)


def _no_names(state: State, groups: list[int]) -> Decision:
    mentions = np.flatnonzero(np.isin(state.groups.of_mention, groups))
    return replace(commands.not_a_name(state, mentions), bulk=len(groups) > 1)


def _edit(field: QLineEdit) -> None:
    field.setFocus()
    field.selectAll()
