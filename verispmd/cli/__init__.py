"""The command line: arguments in, exit status out."""

from verispmd.cli.frame import main

__all__ = ["main"]
