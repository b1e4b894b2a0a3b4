from typing import NamedTuple


class Remarks(NamedTuple):
    warnings: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()


def remarks(rule, rules, bounds):
    return Remarks()
