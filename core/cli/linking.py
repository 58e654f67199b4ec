"""From the options of `link` to the links."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from namefold.core.base.errors import NamefoldError
from namefold.core.matching.letters.costs import load_costs
from namefold.core.matching.linking.judging import USUAL_STRICTNESS
from namefold.core.matching.settings import Settings
from namefold.core.matching.stages import Stages
from namefold.core.mentions.batch import guess_batch_preset
from namefold.core.mentions.catalogue import Catalogue
from namefold.core.mentions.pair_guessing import dated, guess_pairing, paired
from namefold.core.mentions.pairing import Pairing
from namefold.core.review.links.standing import RowLinks
from namefold.core.review.rulings import Rulings
from namefold.core.sheets.sheet import Sheet, plain


def linked(args: Namespace, first: Sheet, second: Sheet) -> tuple[RowLinks, list[str]]:
    pairing = _pairing(args, first, second)
    batches = pairing.batches()
    settings = Settings.for_preset(args.preset or guess_batch_preset(batches[0]))
    if args.costs:
        settings = replace(settings, costs=load_costs(args.costs))
    strictness = USUAL_STRICTNESS if args.strictness in (None, "auto") else int(args.strictness)
    catalogue = Catalogue.of(batches)
    links = RowLinks.of(Stages(catalogue, settings).link_odds(), Rulings(catalogue), strictness)
    said = f"{links.summary} (preset {settings.preset}, strictness {strictness})."
    return links, [*pairing.sentences(), said]


def _pairing(args: Namespace, first: Sheet, second: Sheet) -> Pairing:
    theirs = args.second_column or args.column
    if args.guess and not args.second_column and not {*map(plain, theirs)} <= {*map(plain, second.header)}:
        theirs = []
    pairing = guess_pairing(
        (first, second), (_columns(first, args.column), _columns(second, theirs)), freely=args.guess
    )
    one, other = pairing.files
    one, other = replace(one, year=args.year or one.year), replace(other, year=args.second_year or other.year)
    for text in args.household:
        here, there = _two(text, first, second)
        one, other = replace(one, household=here), replace(other, household=there)
    pairs = {pair.columns: pair for pair in pairing.pairs}
    pairing = replace(pairing, files=(one, other), many_to_one=args.many_to_one)
    for a, b in (_two(text, first, second) for text in args.pair):
        pairs = {at: pair for at, pair in pairs.items() if at[0] != a and at[1] != b}
        pairs[a, b] = paired(pairing, (a, b))
    dropped = {*_columns(first, args.ignore), one.household}
    kept = [pair for (a, b), pair in pairs.items() if a not in dropped and b != other.household]
    if args.year or args.second_year:
        kept = [paired(pairing, pair.columns) for pair in kept]
    return dated(replace(pairing, pairs=tuple(kept)))


def _columns(sheet: Sheet, names: Sequence[str]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(map(sheet.find_column, names)))


def _two(text: str, first: Sheet, second: Sheet) -> tuple[int, int]:
    """From NAME=NAME, or from one name that both files have."""
    one, _, other = text.partition("=")
    if not one.strip():
        raise NamefoldError(f"“{text}” names no column. Give one of each file, with = between them.")
    return first.find_column(one), second.find_column(other or one)
