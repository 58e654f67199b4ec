"""What the words around a term say of it: its era, its part, its bound, its doubt and its link."""

from itertools import pairwise

from namefold.core.dates.terms import ERAS, LINKS, PARTS, Row, Term
from namefold.core.dates.tokens import Token

# As shares of a century or decade. Cataloguers differ; these are the widths that most of them key.
_SHARES = {
    "beginning": (0, 0.15), "early": (0, 0.25), "middle": (0.4, 0.6), "late": (0.75, 1), "end": (0.85, 1),
    "turn": (-0.1, 0.1),
}  # fmt: skip
_BEFORE_A_TERM = (
    *PARTS, *ERAS, "last", "filler", "circa", "doubt", "before", "after", "between", "from", "until",
    "season", "year", "decade", "correction",
)  # fmt: skip
_AFTER_A_TERM = (
    *PARTS,
    *ERAS,
    "last",
    "comma",
    "bracket",
    "doubt",
    "circa",
    "or_later",
    "or_earlier",
    "season",
)


def qualify(row: Row, terms: list[Term]) -> None:
    """Share the tokens between the terms out among them, and let each say what it means."""
    tokens = row.tokens
    edges = [0, *(edge for term in terms for edge in (term.start, term.end)), len(tokens)]
    gaps = [tokens[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    leading, trailing = [gaps[0]], []
    for gap, (last, term) in zip(gaps[1:-1], pairwise(terms), strict=True):
        if not tokens[term.start].aside and not tokens[last.start].aside:
            # A remark in brackets does not break "1st century (Smith) or 2nd".
            gap = [token for token in gap if not token.aside or token.has("doubt", *PARTS)]
        cut, term.link = _parting(gap)
        trailing.append(gap[:cut])
        leading.append(gap[cut + (term.link not in ("", "beside")) :])
    trailing.append(gaps[-1])
    for term, before, after in zip(terms, leading, trailing, strict=True):
        _read_before(
            term, _run(before[::-1], _BEFORE_A_TERM)[::-1], opens=term is terms[0] and len(before) == 1
        )
        _read_after(term, _run(after, _AFTER_A_TERM), tokens[term.end - 1])
    if len(gaps[-1]) == 1 and gaps[-1][0].text in ("-", "–", "..", "/"):
        terms[-1].bound = terms[-1].bound or "from"
    elif [token.text for token in gaps[-1]] == ["/", ".."]:
        terms[-1].bound = "from"


def _parting(gap: list[Token]) -> tuple[int, str]:
    """Where one term's words end and the next one's begin, and the link between the two."""
    links = [at for at, token in enumerate(gap) if token.has(*LINKS, "correction", "equals")]
    if len(links) > 1 and gap[links[-1]].text == "-" and gap[links[-1] - 1].has(*PARTS):
        links.pop()  # The hyphen of "to mid-5th century".
    strong = [at for at in links if not gap[at].has("filler")] or links
    known = not any(token.unknown or token.has("stop") for token in gap)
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
        if not token.has(*lists, *LINKS) and not 0 < token.number <= 10:
            return tokens[:at]
    return tokens


def _read_before(term: Term, tokens: list[Token], opens: bool) -> None:
    # Before a term, "in" is English. After one it is "ineunte".
    term.parts += _parts([token for token in tokens if not token.has("filler")])
    for token in tokens:
        term.approximate |= token.has("circa")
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
    if opens and tokens and tokens[0].text in ("-", "–", "..", "/"):
        term.bound = "until"


def _read_after(term: Term, tokens: list[Token], last: Token) -> None:
    is_figure = tokens and tokens[0].number in (1, 2) and not (tokens[1:] and tokens[1].has("division"))
    if term.counted and last.script == "roman" and is_figure:
        # In "s. xiii2" the figure is the half.
        term.parts.append(((tokens[0].number - 1) / 2, tokens[0].number / 2))
    term.parts += _parts(tokens) if not term.parts or last.script == "roman" else []
    for at, token in enumerate(tokens):
        if at == 0 or not (token.aside or token.has("filler")):
            term.era = term.era or next((era for era in ERAS if era in token.means), "")
        term.uncertain |= token.has("doubt")
        term.approximate |= token.has("circa") and not token.has("filler")
        term.season = token.means.get("season", term.season)
        if token.has("or_later", "or_earlier") and not token.aside:
            term.bound = "after" if token.has("or_later") else "before"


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
        elif "last" in means or (divides and token.has("late", "end")):
            nths.append(-1)
        elif divides and token.has("early", "beginning"):
            nths.append(1)
        elif token.number and not token.has("filler"):
            nths.append(token.number)
        else:
            parts += [share for name, share in _SHARES.items() if name in means]
    return parts
