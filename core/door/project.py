"""Opening and changing a project, following its spreadsheet, and merging copies."""

from namefold.core.project import arranging
from namefold.core.project.arranging import mark_names
from namefold.core.project.database import FileGone, is_open_here, refuse_if_open
from namefold.core.project.merging import plan_merge
from namefold.core.project.pipeline import derive
from namefold.core.project.project import Project, load_spreadsheet
from namefold.core.project.updating import (
    CHANGES_SHOWN,
    Update,
    changed_sources,
    find_batch,
    plan_update,
    read_again,
)
from namefold.core.project.workspace import Workspace
from namefold.core.review.conflicts import Offer, Side

__all__ = [
    "CHANGES_SHOWN",
    "FileGone",
    "Offer",
    "Project",
    "Side",
    "Update",
    "Workspace",
    "arranging",
    "changed_sources",
    "derive",
    "find_batch",
    "is_open_here",
    "load_spreadsheet",
    "mark_names",
    "plan_merge",
    "plan_update",
    "read_again",
    "refuse_if_open",
]
