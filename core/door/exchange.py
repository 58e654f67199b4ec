"""Exports and imports."""

from namefold.core.exchange.answers import import_answers
from namefold.core.exchange.change_log import change_log
from namefold.core.exchange.graphml import graphml
from namefold.core.exchange.mentions import mention_table
from namefold.core.exchange.network import edge_table, network_graphml, node_table
from namefold.core.exchange.openrefine import openrefine_operations
from namefold.core.exchange.plan import Choices, Plan, plan_export, source_paths
from namefold.core.exchange.questions import question_table
from namefold.core.exchange.register import register
from namefold.core.exchange.report import report
from namefold.core.exchange.variants import plan_import, variant_table

__all__ = [
    "Choices",
    "Plan",
    "change_log",
    "edge_table",
    "graphml",
    "import_answers",
    "mention_table",
    "network_graphml",
    "node_table",
    "openrefine_operations",
    "plan_export",
    "plan_import",
    "question_table",
    "register",
    "report",
    "source_paths",
    "variant_table",
]
