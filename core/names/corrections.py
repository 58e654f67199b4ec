"""A cataloguer's corrections: in "B. [i.e. P.] Brackenby", what follows "i.e." outranks what it corrects."""

import re
from collections.abc import Sequence

from namefold.core.names.punctuation import SIC
from namefold.core.names.words import Words

_LAST_PART = re.compile(r"(?s)(.*[,;] *)?(.*)")


class Corrections:
    def __init__(self, words: Words) -> None:
        phrases = sorted(words.lists.get("corrections", ()), key=lambda phrase: (-len(phrase), phrase))
        either = "|".join(r"[. -]{1,2}".join(map(re.escape, phrase)) for phrase in phrases) or "(?!)"
        # Without brackets the words could be initials, so they must follow a comma, and be in lower case.
        self._pattern = re.compile(rf"(?:[\[(] ?(?i:{either})|, i\. ?e)[.,: ]+(?=\S)([^\])]+)[\])]?")
        self._personal = words.preset.personal

    def applied(self, texts: Sequence[str]) -> list[str]:
        return [
            self._correct(text) if "[" in text or "(" in text or ", i" in text else text for text in texts
        ]

    def _correct(self, text: str) -> str:
        found = self._pattern.search(text)
        if not found or (found[0][0] == "(" and found[0][1:4].isupper()):
            return text
        before, right, after = (
            SIC.sub("", text[: found.start()]).rstrip(),
            found[1].strip(),
            text[found.end() :],
        )
        count, at_end = len(right.replace(".", ". ").split()), not any(map(str.isalnum, after))
        head, part = _LAST_PART.findall(before)[0]
        wrong = part.replace(".", ". ").split()
        if right[0].isdigit() and not (wrong and wrong[-1][0].isdigit()):
            return text
        if at_end and not right[0].isdigit() and (count > 1 or not self._personal):
            # The whole name is corrected; a place's county, after a comma, may be all that is.
            whole = "," in right or (self._personal and not head) or found[0][0] == ","
            return self._correct(("" if whole else head) + right + after)
        return self._correct(head + " ".join([*wrong[:-count], right]) + after)
