"""Reads one item of a line as a layout, a tensor or a plain value, in the form that claim files have."""

from __future__ import annotations

import re
from typing import Any

from verispmd.core.errors import InputError
from verispmd.core.placement import REPLICATE, Placement, parse_placement
from verispmd.formats.claim_json import MAX_MESH_AXES
from verispmd.formats.one_line.syntax import Atom, Group, Item, Pending, Word

Fields = dict[str, Any]

_CONSTANTS = {"none": None, "null": None, "_": None, "-": None, "true": True, "false": False}
_INTEGER = re.compile(r"[-+]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def text_of(part: Item | Atom) -> str:
    if isinstance(part, Item):
        return (f"{part.name}=" if part.name else "") + " ".join(map(text_of, part.atoms))
    if isinstance(part, Group):
        return f"[{','.join(map(text_of, part.items))}]"
    if isinstance(part, Pending):
        return f"partial {part.op} on {part.axis}"
    return part.text if isinstance(part, Word) else str(part)


def atom_value(atom: Atom) -> Any:
    if isinstance(atom, Group):
        return [plain_value(item) for item in atom.items]
    if not isinstance(atom, Word):
        raise InputError(f"expected a number, a name or a list, not {text_of(atom)!r}")
    if _INTEGER.fullmatch(atom.text):
        return int(atom.text)
    if _DECIMAL.fullmatch(atom.text):
        return float(atom.text)
    return _CONSTANTS.get(atom.text.lower(), atom.text)


def plain_value(item: Item) -> Any:
    if len(item.atoms) != 1:
        raise InputError(f"expected one value, not {text_of(item)!r}; is a comma missing?")
    return atom_value(item.atoms[0])


def is_absent(item: Item) -> bool:
    return len(item.atoms) == 1 and isinstance(item.atoms[0], Word) and atom_value(item.atoms[0]) is None


def lone_group(item: Item) -> Group | None:
    return item.atoms[0] if len(item.atoms) == 1 and isinstance(item.atoms[0], Group) else None


def _placements(atom: Atom) -> list[str] | None:
    """A lone `r` is a placement, though a lone `p` or `s` is a symbol."""
    if isinstance(atom, Group):
        parts = [_placements(item.atoms[0]) if len(item.atoms) == 1 else None for item in atom.items]
        return [name for part in parts for name in part or ()] if parts and all(parts) else None
    if isinstance(atom, Placement):
        return [atom]
    return [REPLICATE] if atom == Word("r") else None


def has_placement(item: Item) -> bool:
    return any(
        _placements(atom) or (isinstance(atom, Group) and any(map(_names_a_placement, atom.items)))
        for atom in item.atoms
    )


def placement_counts(item: Item) -> set[int]:
    """How many placements its layout has, or each layout in a list of tensors."""
    if count := sum(len(_placements(atom) or ()) for atom in item.atoms):
        return {count}
    group = lone_group(item)
    return {count for member in (group.items if group else ()) for count in placement_counts(member)}


def _names_a_placement(item: Item) -> bool:
    return has_placement(item) and item.atoms != (Word("r"),)


def tensor_fields(item: Item, lone_list_is_shape: bool = False) -> Fields:
    """Whichever of `shape`, `dtype`, `range` and a layout the item gives."""
    fields: Fields = {}
    lists, pending = [], {}
    atoms = item.atoms
    if atoms[-2:-1] == (Word("in"),):
        atoms, fields["range"] = atoms[:-2], atom_value(atoms[-1])
    for atom in atoms:
        if placements := _placements(atom):
            fields["placements"] = fields.get("placements", []) + placements
        elif isinstance(atom, Group):
            lists.append(atom_value(atom))
        elif isinstance(atom, Pending):
            pending[atom.axis] = atom.op
        elif isinstance(atom, Word) and atom.text == "p":
            fields["placements"] = [*fields.get("placements", []), parse_placement("P")]
        elif len(item.atoms) > 1 and "dtype" not in fields:
            fields["dtype"] = text_of(atom)
        else:
            raise InputError(f"expected a layout such as S(0), R or P(sum), not {text_of(atom)[:40]!r}")
    if lists and "placements" not in fields:
        lone = len(lists) == 1 and not pending
        if not lone or not (lone_list_is_shape or _looks_like_shape(lists[0])):
            fields["dims_mapping"] = lists.pop()
    if len(lists) > 1:
        raise InputError(f"{text_of(item)!r} has more than one shape; is a comma missing?")
    return fields | ({"shape": lists[0]} if lists else {}) | ({"partial": pending} if pending else {})


def _looks_like_shape(entries: list[Any]) -> bool:
    if any(isinstance(entry, str) or (type(entry) is int and entry >= MAX_MESH_AXES) for entry in entries):
        return True
    return bool(entries) and all(type(entry) is int and entry > 1 for entry in entries)


def layout_fields(item: Item) -> Fields | None:
    """An output. Its shape follows from the op."""
    if is_absent(item):
        return None
    fields = tensor_fields(item)
    if not fields or fields.keys() & {"shape", "dtype", "range"}:
        raise InputError(f"an output is a layout alone, not {text_of(item)!r}")
    return fields


def mesh_sizes(atom: Atom) -> list[Any]:
    """`2x4`, `[2,4]`, `p` or `pxq`."""
    if not isinstance(atom, Word):
        return list(atom_value(atom))
    between = r"×|(?<=[0-9])[xX]|(?<=\w)[xX](?=[0-9])|(?<=\b[a-z])x(?=[a-z](?:x|\b))|(?<=x[a-z])x"
    return [atom_value(Word(size)) for size in re.split(between, atom.text)]


def axes_named(fields: Fields | None) -> int:
    """The least number of mesh axes that a layout needs."""
    if fields is None or "placements" in fields:
        return len(fields["placements"]) if fields else 0
    entries = [entry if isinstance(entry, list) else [entry] for entry in fields.get("dims_mapping", ())]
    axes = [axis for entry in entries for axis in entry if type(axis) is int]
    return 1 + max([*axes, *map(int, fields.get("partial", ()))], default=-1)
