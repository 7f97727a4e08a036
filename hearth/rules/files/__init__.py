"""Judging a file that has no contracts, such as one that another player saved."""

from hearth.rules.files.examination import Examination, Examined, examine

__all__ = ["Examination", "Examined", "examine"]
