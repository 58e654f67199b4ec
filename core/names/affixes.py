"""Parts of words that are written in several ways: "Abdul Wahhab" and "Abd al-Wahhab", "-szoon" and "-sz"."""

from namefold.core.names.punctuation import BREAKS
from namefold.core.names.tuning import SHORTEST_AFFIXED
from namefold.core.names.words import Words


class Affixes:
    def __init__(self, words: Words) -> None:
        pieces = sorted(words.pieces.get("affixes", {}).items(), key=lambda piece: -len(piece[0]))
        self._prefixes = {piece[:-1]: to for piece, to in pieces if piece[1:].endswith("-")}
        self._suffixes = {piece[1:]: to for piece, to in pieces if piece[:-1].startswith("-")}
        self.starts, self.ends = tuple(self._prefixes), tuple(self._suffixes)
        self._linking = frozenset(words.pieces.get("linking", ()))
        self._articles, self._particles = words.singles("articles"), words.singles("particles")
        self._joins_next, self._joins_previous = words.singles("joins_next"), words.singles("joins_previous")
        self._joining = self._joins_next | self._joins_previous
        self._forenames = words.forenames

    def respelled(self, word: str) -> str:
        if word in self._joining or word in self._forenames:
            return word
        if word.startswith(self.starts):
            old = next(filter(word.startswith, self.starts))
            if len(word) - len(old) >= SHORTEST_AFFIXED:
                word = self._prefixes[old] + word[len(old) :]
        if word.endswith(self.ends):
            old = next(filter(word.endswith, self.ends))
            if len(word) - len(old) >= SHORTEST_AFFIXED:
                word = word[: -len(old)] + self._suffixes[old]
        return word

    def has_any(self, words: list[str]) -> bool:
        return bool(self.starts or self.ends) and self.all_respelled(words) != words

    def all_respelled(self, words: list[str]) -> list[str]:
        starts, ends = self.starts, self.ends
        return [self.respelled(w) if w.startswith(starts) or w.endswith(ends) else w for w in words]

    def unlinked(self, typed: list[str]) -> list[str]:
        """Drop articles and what links two words: "al-" and "-i". The words still have their hyphens."""
        if not self._linking and not self._articles:
            return typed
        kept: list[str] = []
        for at, word in enumerate(typed):
            inside = at + 1 < len(typed) and typed[at + 1] not in BREAKS
            # "Al Smith" has a forename, and "Smith, Al" too.
            is_article = word in self._articles and (
                word not in self._forenames or (bool(kept) and kept[-1] != ",")
            )
            links = bool(kept) and kept[-1][-1] == "-" and "-" + word.rstrip("-") in self._linking
            if not inside or not (word in self._linking or is_article or links):
                kept.append(word)
            elif kept:
                kept[-1] = kept[-1].rstrip("-") or "-"
        return kept

    def joined(self, words: list[str]) -> list[str]:
        """Make one word of each compound."""
        if self._joining.isdisjoint(words):
            return words
        if len(words) == 2 and words[0] in self._particles:
            return words
        joined: list[str] = []
        for word in words:
            last = joined[-1] if joined else ","
            if (
                last not in BREAKS
                and word not in BREAKS
                and (last in self._joins_next or word in self._joins_previous)
            ):
                joined[-1] = self.respelled(last + word)
            else:
                joined.append(word)
        return joined
