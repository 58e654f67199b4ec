"""What the words around a term say of it: its era, its part, its bound, its doubt and its link."""

from itertools import pairwise

from namefold.core.dates.terms import ERAS, LINKS, PARTS, DateTerm, Row
from namefold.core.dates.tokens import Token

TURN = (-0.1, 0.1)
# As shares of a century. Cataloguers differ, and these lie between the widths that they key.
SHARES = {
    "beginning": (0, 0.1), "early": (0, 0.25), "earlier": (0, 0.5), "middle": (0.35, 0.66),
    "later": (0.5, 1), "late": (0.75, 1), "end": (0.9, 1), "turn": TURN,
}  # fmt: skip
_BEFORE_A_TERM = (
    *PARTS, *ERAS, "last", "filler", "circa", "doubt", "before", "after", "between", "from", "until",
    "season", "year", "decade", "correction",
)  # fmt: skip
_AFTER_A_TERM = (
    *PARTS, *ERAS, "last", "comma", "bracket", "doubt", "circa", "or_later", "or_earlier", "season",
)  # fmt: skip


def qualify(row: Row, terms: list[DateTerm]) -> None:
    """Share the tokens between the terms out among them, and let each say what it means."""
    tokens = row.tokens
    edges = [0, *(edge for term in terms for edge in (term.start, term.end)), len(tokens)]
    gaps = [tokens[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    leading, trailing = [gaps[0]], []
    for gap, (last, term) in zip(gaps[1:-1], pairwise(terms), strict=True):
        if not tokens[term.start].aside and not tokens[last.start].aside:
            # A remark in brackets does not break "1st century (Smith) or 2nd".
            is_remark = any(token.aside and (token.unknown or token.has("partly")) for token in gap)
            gap = [
                token for token in gap if not token.aside or (not is_remark and token.has("doubt", *PARTS))
            ]
        cut, term.link = _parting(gap)
        trailing.append(gap[:cut])
        leading.append(gap[cut + (term.link not in ("", "beside")) :])
    trailing.append(gaps[-1])
    for term, before, after in zip(terms, leading, trailing, strict=True):
        _read_before(term, _run(before[::-1], _BEFORE_A_TERM)[::-1])
        _read_after(term, _run(after, _AFTER_A_TERM), tokens[term.end - 1])
        term.divided = any(token.has("division", "fraction") for token in (*before, *after))
    if gaps[0] and terms[0].years == 1 and all(token.has("filler") for token in gaps[0][1:]):
        # These words are bounds only where they open the cell.
        opening = "from" if gaps[0][0].has("starting") else "until" if gaps[0][0].has("ending") else ""
        terms[0].bound = terms[0].bound or opening
    if _is_open(gaps[0][::-1]):
        terms[0].bound, terms[0].uncertain = "until", terms[0].uncertain and len(gaps[0]) == 1
    doubted = bool(gaps[-1]) and gaps[-1][0].text == "?"
    if _is_open(gaps[-1][doubted:]):
        terms[-1].bound, terms[-1].uncertain = "from", doubted or (terms[-1].uncertain and len(gaps[-1]) == 1)


def _is_open(gap: list[Token]) -> bool:
    """Whether a dash leads to no date: "1920-", "1920-?", "1920/..", "1920 to present"."""
    if not gap or gap[0].text not in ("-", "–", "..", "/"):
        return len(gap) == 2 and gap[0].has("to") and gap[1].has("open")
    return all(token.text in ("?", "..") or token.has("open") for token in gap[1:])


def _parting(gap: list[Token]) -> tuple[int, str]:
    """Where one term's words end and the next one's begin, and the link between the two."""
    links = [at for at, token in enumerate(gap) if token.has(*LINKS, "correction", "equals")]
    if len(links) > 1 and gap[links[-1]].text == "-" and gap[links[-1] - 1].has(*PARTS):
        links.pop()  # The hyphen of "to mid-5th century".
    strong = [at for at in links if not gap[at].has("filler")] or links
    known = not any(token.unknown or token.has("stop", "partly") for token in gap)
    if strong:
        cut = strong[-1] if any(token.has(*PARTS) for token in gap[: strong[0]]) else strong[0]
        token = gap[cut]
        if not any(other.unknown for other in gap[cut:]):
            name = next(name for name in ("correction", "equals", *LINKS) if name in token.means)
            return cut, token.text if token.text in ("/", "×", "..") else name
    stops = [
        at for at, token in enumerate(gap) if token.has("stop", "comma") or token.text == "(" or token.unknown
    ]
    eras = [at + 1 for at, token in enumerate(gap[:1]) if token.has(*ERAS, "doubt")]
    return max(stops + eras, default=0), "beside" if known else ""


def _run(tokens: list[Token], lists: tuple[str, ...]) -> list[Token]:
    """The tokens, from the first, that can qualify a term."""
    for at, token in enumerate(tokens):
        doubts = token.has("bracket") and any(other.text == "?" for other in tokens[max(at - 1, 0) : at + 2])
        if not token.has(*lists, *LINKS) and not 0 < token.number <= 10 and not doubts:
            return tokens[:at]
    return tokens


def _read_before(term: DateTerm, tokens: list[Token]) -> None:
    # Before a term, "in" is English. After one it is "ineunte".
    term.parts += _parts([token for token in tokens if not token.has("filler")])
    for token in tokens:
        term.approximate |= token.has("circa") and not (token.has("division") and term.parts)
        term.uncertain |= token.has("doubt")
        term.season = token.means.get("season", term.season)
        for bound in ("before", "after", "between", "until"):
            if bound in token.means and (bound != "until" or not term.link):
                term.bound = bound
        if token.has("from") and not term.bound:
            term.bound = "from"
    if tokens and not term.era:
        last = [token for token in tokens if not token.has("circa", "filler") or token.has(*ERAS)][-1:]
        term.era = next(
            (era for era in ERAS for token in last if era in token.means and len(token.text) > 1), ""
        )
    if (
        term.bound in ("before", "after")
        and term.approximate
        and any(token.has("or", "and") for token in tokens)
    ):
        term.bound = ""  # "In or about", "about or after"


def _read_after(term: DateTerm, tokens: list[Token], last: Token) -> None:
    is_figure = tokens and tokens[0].number in (1, 2) and not (tokens[1:] and tokens[1].has("division"))
    if term.counted and last.script == "roman" and is_figure:
        # In "s. xiii2" the figure is the half.
        term.parts.append(((tokens[0].number - 1) / 2, tokens[0].number / 2))
    if last.script == "roman":
        term.parts += _parts(tokens)
    elif not term.parts:
        # "4th century or later" and "4th century, in use" name no part.
        term.parts += _parts([token for token in tokens if not token.has("filler")])
    for at, token in enumerate(tokens):
        if at == 0 or (token.has("bc", "ad") and not token.aside):
            term.era = term.era or next((era for era in ERAS if era in token.means), "")
        term.uncertain |= token.has("doubt")
        term.approximate |= token.has("circa") and (token.text in "~%c" or len(token.text) > 1)
        term.season = token.means.get("season", term.season)
        if token.has("or_later", "or_earlier") and not token.aside:
            term.bound = "or_later" if token.has("or_later") else "or_earlier"


def _parts(tokens: list[Token]) -> list[tuple[float, float]]:
    """The shares of the term that the tokens name: "early", "2nd or 3rd quarter", "1/4"."""
    parts: list[tuple[float, float]] = []
    nths: list[int] = []
    for at, token in enumerate(tokens):
        means = token.means
        divides = at + 1 < len(tokens) and tokens[at + 1].has("division")
        if "fraction" in means:
            nths.append(means["nth"])
        if count := (means.get("division") or means.get("fraction", 0)) if nths else 0:
            parts += [
                ((nth % (count + 1) - 1) / count, nth % (count + 1) / count) for nth in nths if nth <= count
            ]
            nths = []
        elif "last" in means or (divides and token.has("late", "later", "end")):
            nths.append(-1)
        elif divides and token.has("early", "earlier", "beginning"):
            nths.append(1)
        elif token.number and not token.has("filler"):
            nths.append(token.number)
        elif not any(other.has("division") for other in tokens[at + 2 : at + 3]) or tokens[at + 1].has(
            *LINKS, "comma"
        ):
            # Of "the end of the third quarter", the quarter is kept.
            parts += [share for name, share in SHARES.items() if name in means]
    return parts
