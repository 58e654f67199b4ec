"""Presets, cost tables, word tables, the sample and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
