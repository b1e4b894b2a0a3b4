"""Turns refutations into pytest files."""

from verispmd.report.emit.files import write_tests

__all__ = ["write_tests"]
