"""Choosing columns, and finding the names in their cells."""

from namefold.core.mentions.batch import Batch, guess_batch_preset
from namefold.core.mentions.catalogue import Catalogue, Place, identity_of
from namefold.core.mentions.cells import NameCell, list_cells, still_reads, stretches_at
from namefold.core.mentions.evidence_kinds import KINDS, guess_kind
from namefold.core.mentions.finding import FindSettings, Stretch, find_names
from namefold.core.mentions.guessing import guess_another_field, guess_batch, with_names
from namefold.core.mentions.imprints.formulas import ROLES

__all__ = [
    "KINDS",
    "ROLES",
    "Batch",
    "Catalogue",
    "FindSettings",
    "NameCell",
    "Place",
    "Stretch",
    "find_names",
    "guess_another_field",
    "guess_batch",
    "guess_batch_preset",
    "guess_kind",
    "identity_of",
    "list_cells",
    "still_reads",
    "stretches_at",
    "with_names",
]
