"""Parses a line into its parts. What a part means depends on the op, and is decided elsewhere.

line     = [op [call] [":"]] items ["->" items] clause*
call     = "(" items ")" | shape+
items    = [name "="] atom+ ("," ...)*
atom     = word | placement | "[" items "]" | "(" items ")" | "partial" op "on" axis
clause   = "on" ["mesh"] items | "if" word | name ["="] atom
"""

from __future__ import annotations

import re
from typing import NamedTuple, TypeAlias

from verispmd.core.errors import InputError
from verispmd.core.placement import Placement, parse_placement
from verispmd.formats.claim_json import MAX_NESTING
from verispmd.formats.one_line.pasted import as_typed

MAX_LINE_LENGTH = 4000


class Group(NamedTuple):
    bracket: str
    items: tuple[Item, ...]


class Pending(NamedTuple):
    """`partial sum on 0`, after a dims mapping."""

    op: str
    axis: str


class Word(NamedTuple):
    text: str


Atom: TypeAlias = Word | Placement | Pending | Group


class Item(NamedTuple):
    """What stands between two commas."""

    atoms: tuple[Atom, ...]
    name: str | None = None


class Line(NamedTuple):
    op: str | None
    call: tuple[Item, ...]
    inputs: tuple[Item, ...]
    outputs: tuple[Item, ...] | None
    clauses: dict[str, Atom]


_SHORT = r"(?:R|(?:SS|_?S|P)\([^()]*\))"
_TOKEN = re.compile(
    rf"""\s*(?:
      (?P<mark>->|[][(),:=])
    | (?i:partial\s+(?P<op>[a-z]+)\s+on\s+(?P<axis>[0-9]+))
    | (?P<run>{_SHORT}+(?![\w*+])|P(?![\w*+]|\s*\())
    | (?P<placement>(?i:[a-z_]\w*\([^()]*\)|(?:ss?|p|r|shard|partial|replicate)\s+\([^()]*\)
        |(?:replicate|partial)\b))
    | (?P<quoted>"[^"]*"|'[^']*')
    | (?P<word>(?:[\w.×]|\s*[*+]\s*|-(?!>))+)
    )""",
    re.VERBOSE,
)
_OP = re.compile(r"\s*([A-Za-z_][\w.]*(?:::[\w.]+)?)")
_NO_OP = re.compile(
    r"(?i:r+|r*_?(ss?|p)|shard|_?stridedshard|partial|replicate|bool|(b?float|u?int|bf|fp?|[iub])\d+)"
)
_CLAUSES = {"on": "mesh", "if": "split", **{name: name for name in ("mesh", "split", "expect", "localize")}}
_CLOSING = {"(": ")", "[": "]"}


def parse_line(text: str) -> Line:
    if len(text) > MAX_LINE_LENGTH:
        raise InputError(f"a claim on one line may be at most {MAX_LINE_LENGTH} characters long")
    return _Parser(as_typed(text)).line()


def names_op(text: str) -> bool:
    head = _OP.match(text)
    return head is not None and not _NO_OP.fullmatch(head[1])


class _Parser:
    def __init__(self, text: str) -> None:
        head = _OP.match(text)
        self._op = head[1] if head and names_op(text) else None
        start = head.end() if head and self._op else 0
        self._text = text
        self._tokens = self._split(start)[::-1]  # each with the column at which it starts
        self._attached = bool(self._op) and text[start : start + 1] in _CLOSING

    def _split(self, start: int) -> list[tuple[str | Atom, int]]:
        tokens: list[tuple[str | Atom, int]] = []
        while start < len(self._text):
            match = _TOKEN.match(self._text, start)
            if match is None:
                raise InputError(f"cannot read {self._text[start:].strip()[:20]!r} at column {start + 1}")
            column, start = match.end() - len(match[0].lstrip()), match.end()
            if match["mark"]:
                tokens.append((match["mark"], column))
            elif match["op"]:
                tokens.append((Pending(match["op"], match["axis"]), column))
            elif match["run"] or match["placement"]:
                names = re.findall(_SHORT, match["run"] or "") or [match[0].strip()]
                tokens += [(parse_placement(name), column) for name in names]
            else:
                tokens.append((Word(match["word"] or match["quoted"][1:-1]), column))
        return tokens

    def _peek(self, ahead: int = 0) -> str | Atom | None:
        return self._tokens[-1 - ahead][0] if ahead < len(self._tokens) else None

    def _take(self, mark: str) -> bool:
        found = self._peek() == mark
        if found:
            self._tokens.pop()
        return found

    def _expected(self, what: str) -> InputError:
        if not self._tokens:
            return InputError(f"expected {what}, but the line ends")
        column = self._tokens[-1][1]
        return InputError(f"expected {what} at column {column + 1}, not {self._text[column:][:20]!r}")

    def line(self) -> Line:
        call = self._call()
        inputs = self._items(0)
        outputs = self._items(0) if self._take("->") else None
        clauses: dict[str, Atom] = {}
        while self._tokens:
            name = self._clause()
            if name is None:
                raise self._expected("a comma or '->'" if outputs is None else "the end of the claim")
            if name in clauses:
                raise InputError(f"the claim gives its {name} twice")
            self._tokens.pop()
            if self._peek() == Word("mesh"):
                self._tokens.pop()
            self._take("=")
            clauses[name] = self._mesh() if name == "mesh" else self._atom(0)
            self._take(",")
        return Line(self._op, call, inputs, outputs, clauses)

    def _mesh(self) -> Atom:
        """Its axes may stand in a row, as in `dp,tp` or `dp=2,tp=4`."""
        axes = self._items(0)
        if not axes:
            raise self._expected("a value")
        if len(axes) == 1 and len(axes[0].atoms) == 1:
            return axes[0].atoms[0]
        return Group("[", axes)

    def _call(self) -> tuple[Item, ...]:
        items: list[Item] = []
        has_colon = any(token == ":" for token, _ in self._tokens)
        while self._peek() in _CLOSING and (has_colon or self._attached):
            group = self._group(0)
            items += group.items if group.bracket == "(" else [Item((group,))]
            if has_colon:
                self._take(",")
            elif self._tokens:
                end = self._tokens[-1][1]
                self._attached = self._text[end - 1] == "]" and self._peek() == "["
        self._take(":")
        return tuple(items)

    def _clause(self) -> str | None:
        token = self._peek()
        return _CLAUSES.get(token.text.lower()) if isinstance(token, Word) else None

    def _at_atom(self, depth: int) -> bool:
        token = self._peek()
        if token is None or type(token) is str:
            return token in _CLOSING
        return depth > 0 or self._clause() is None

    def _items(self, depth: int) -> tuple[Item, ...]:
        items = []
        while self._at_atom(depth):
            name, first = None, self._peek()
            if isinstance(first, Word) and self._peek(1) == "=":
                name = first.text
                del self._tokens[-2:]
            atoms = [self._atom(depth)]
            while self._at_atom(depth):
                atoms.append(self._atom(depth))
            items.append(Item(tuple(atoms), name))
            if not self._take(","):
                break
        return tuple(items)

    def _atom(self, depth: int) -> Atom:
        token = self._peek()
        if token in _CLOSING:
            return self._group(depth)
        if not isinstance(token, Word | Placement | Pending):
            raise self._expected("a value")
        self._tokens.pop()
        return token

    def _group(self, depth: int) -> Group:
        if depth >= MAX_NESTING:
            raise InputError(f"brackets may nest at most {MAX_NESTING} deep")
        bracket = str(self._tokens.pop()[0])
        items = self._items(depth + 1)
        if not self._take(_CLOSING[bracket]):
            raise self._expected(repr(_CLOSING[bracket]))
        return Group(bracket, items)
