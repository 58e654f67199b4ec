"""The MARC-8 character set, by pymarc's tables.

pymarc has no encoder, and its decoder turns what it cannot read into spaces, which would lose letters unseen.
"""

import re
import unicodedata

from pymarc.marc8_mapping import CODESETS, ODD_MAP

_ASCII, _ANSEL, _EAST_ASIAN = 0x42, 0x45, 0x31
_ESCAPE = re.compile(rb"\x1b(?:([gbps])|\$?([(,)-]?)!?([0-~]))")
_NUMBERED = re.compile(r"&#x([0-9A-Fa-f]{2,5});")
_LATIN = {chr(letter): code for each in (_ANSEL, _ASCII) for code, (letter, _) in CODESETS[each].items()}


def decode(data: bytes) -> str:
    """Accents are left apart from their letters. Raises ValueError."""
    text = data.decode() if data.isascii() and b"\x1b" not in data else _by_tables(data)
    return _NUMBERED.sub(lambda found: chr(int(found[1], 16)), text) if "&#x" in text else text


def encode(text: str) -> bytes:
    """Only the Latin sets, which need no escapes and no field 066. Raises ValueError."""
    codes, base = bytearray(), 0
    text = unicodedata.normalize("NFC", _NUMBERED.sub(lambda found: f"&#x26;{found[0][1:]}", text))
    for letter in "".join(map(_decomposed, text)):
        if letter not in _LATIN:
            raise ValueError(letter)
        if unicodedata.combining(letter) and codes:
            codes.insert(base, _LATIN[letter])
            base += 1
        else:
            base = len(codes)
            codes.append(_LATIN[letter])
    return bytes(codes)


def _decomposed(letter: str) -> str:
    """O and U keep their horns, with which MARC-8 has them."""
    apart = unicodedata.normalize("NFD", letter)
    return unicodedata.normalize("NFC", apart[:2]) + apart[2:] if apart[1:2] == "\u031b" else apart


def _by_tables(data: bytes) -> str:
    sets, text, accents, at = [_ASCII, _ANSEL], "", "", 0
    while at < len(data):
        if escape := _ESCAPE.match(data, at):
            final = (escape[1] or escape[3])[0]
            sets[escape[2] in (b")", b"-")] = _ASCII if escape[1] == b"s" else final
            at = escape.end()
            continue
        code = data[at]
        chosen = _ASCII if code <= 0x20 else _ANSEL if 0x80 <= code < 0xA0 else sets[code >= 0x80]
        width = 3 if chosen == _EAST_ASIAN else 1
        code, table = int.from_bytes(data[at : at + width]), CODESETS.get(chosen, {})
        # A set may be called up into either half of the bytes.
        found = table.get(code) or table.get(code ^ int.from_bytes(b"\x80" * width))
        if not found and code not in ODD_MAP:
            raise ValueError(code)
        letter, combines = found or (ODD_MAP[code], 0)
        text, accents = (text, accents + chr(letter)) if combines else (text + chr(letter) + accents, "")
        at += width
    return text + accents
