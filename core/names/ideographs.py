"""Chinese characters, which have a traditional and a simplified shape."""

import re
from collections.abc import Sequence

from namefold.core.names.forms import Form

_IDEOGRAPH = re.compile("[\u3400-\u9fff\U00020000-\U0003134f]")
_HANGUL = re.compile("[\uac00-\ud7a3]")


def is_syllabic(word: str) -> bool:
    """Whether each character of the word is a whole syllable, as in Chinese and Korean."""
    return not word.isascii() and bool(_IDEOGRAPH.match(word) or _HANGUL.match(word))


def simplified(forms: Sequence[Form], texts: Sequence[str]) -> Sequence[Form]:
    """The forms in simplified characters. Each is converted by itself, so its neighbours have no say."""
    whole = "".join(texts)
    characters = set() if whole.isascii() else set(_IDEOGRAPH.findall(whole))
    if not characters:
        return forms
    from opencc import OpenCC  # Reads its tables, which most files need not wait for.

    convert = OpenCC("t2s").convert
    table = {ord(character): convert(character) for character in characters}

    def each(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(word.translate(table) for word in words)

    return [
        form._replace(
            words=each(form.words),
            marks=each(form.marks),
            details=tuple(sorted(each(form.details))),
            about=each(form.about),
            unread=each(form.unread),
        )
        for form in forms
    ]
