"""Reads an x86-64 library or object file: its exported functions, and which of them a piece of code calls.

Paddle's wheel says nowhere else which rule a name or an eager op is bound to. This needs no binutils, so
it also works on a machine without a compiler.
"""

from __future__ import annotations

import ctypes
import functools
import itertools
import mmap
import struct
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from verispmd.core.errors import InputError

_SYMBOL = np.dtype(
    [("name", "<u4"), ("info", "u1"), ("", "u1"), ("section", "<u2"), ("at", "<u8"), ("size", "<u8")]
)
_RELOCATION = np.dtype([("slot", "<u8"), ("type", "<u4"), ("symbol", "<u4"), ("", "<i8")])
_X86_64 = 62
_FUNCTION, _GLOBAL = 2, 1
_CALL, _JUMP, _JUMP_INDIRECT = 0xE8, 0xE9, b"\xff\x25"
_STUB_SIZE = 16
_UNWIND_HEADER_SIZE = 12


class Function(NamedTuple):
    symbol: str  # mangled
    address: int


class _Section(NamedTuple):
    address: int
    offset: int
    size: int


class Binary:
    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if self._data[:4] != b"\x7fELF" or struct.unpack_from("<H", self._data, 18)[0] != _X86_64:
            raise InputError(f"{path} is no Linux x86-64 library; other builds of Paddle cannot be audited")
        (table,) = struct.unpack_from("<Q", self._data, 40)
        step, count, names = struct.unpack_from("<3H", self._data, 58)
        headers = [struct.unpack_from("<I12x3Q", self._data, table + k * step) for k in range(count)]
        self._sections = {self._text(headers[names][2] + name): _Section(*rest) for name, *rest in headers}

    def _text(self, offset: int) -> str:
        return self._data[offset : self._data.find(b"\0", offset)].decode()

    def section(self, name: str) -> bytes:
        _, offset, size = self._sections[name]
        return self._data[offset : offset + size]

    @functools.cached_property
    def _functions_by_number(self) -> dict[int, Function]:
        table, strings = (".dynsym", ".dynstr") if ".dynsym" in self._sections else (".symtab", ".strtab")
        names = self._sections[strings].offset
        return {
            number: Function(self._text(names + name), address)
            for number, (name, info, _, section, address, _) in enumerate(
                np.frombuffer(self.section(table), _SYMBOL).tolist()
            )
            if section and info & 0xF == _FUNCTION and (table == ".dynsym" or info >> 4 == _GLOBAL)
        }

    def functions(self, prefix: str) -> list[Function]:
        """The exported functions whose mangled names start so."""
        return sorted(
            found for found in self._functions_by_number.values() if found.symbol.startswith(prefix)
        )

    @functools.cached_property
    def _stubs(self) -> dict[int, int]:
        """For each stub in the PLT, the address of the library's own function that it leads to."""
        slots = {
            slot: self._functions_by_number[number].address
            for slot, _, number, _ in np.frombuffer(self.section(".rela.plt"), _RELOCATION).tolist()
            if number in self._functions_by_number
        }
        name = ".plt.sec" if ".plt.sec" in self._sections else ".plt"
        stubs, base, found = self.section(name), self._sections[name].address, {}
        for start in range(0, len(stubs), _STUB_SIZE):
            jump = stubs.find(_JUMP_INDIRECT, start, start + _STUB_SIZE // 2)
            if (
                jump >= 0
                and (slot := base + jump + 6 + struct.unpack_from("<i", stubs, jump + 2)[0]) in slots
            ):
                found[base + start] = slots[slot]
        return found

    @functools.cached_property
    def _ends(self) -> dict[int, int]:
        """For each function's start, the next one's. The unwind table has those not exported too."""
        table = np.frombuffer(self.section(".eh_frame_hdr")[_UNWIND_HEADER_SIZE:], "<i4")
        starts = table[::2].astype(np.int64) + self._sections[".eh_frame_hdr"].address
        return dict(itertools.pairwise(starts.tolist()))

    def callees(self, address: int) -> list[int]:
        """The functions that the one at this address calls or jumps to."""
        text = self._sections[".text"]
        if address not in self._ends or address < text.address:
            return []
        start = address - text.address + text.offset
        code = np.frombuffer(self._data[start : start + self._ends[address] - address], np.uint8)
        places = np.flatnonzero((code[:-4] == _CALL) | (code[:-4] == _JUMP))
        distances = code[places[:, None] + np.arange(1, 5)].view("<i4").ravel()
        targets = (self._stubs.get(target, target) for target in (address + places + 5 + distances).tolist())
        # Nearly all bytes that only look like a call lead to no function's start.
        return [target for target in targets if target in self._ends]


@functools.cache
def _demangler() -> Any:
    function = ctypes.CDLL("libstdc++.so.6")["__cxa_demangle"]
    function.restype = ctypes.c_char_p
    return function


def demangle(symbol: str) -> str:
    return str((_demangler()(symbol.encode(), None, None, None) or b"").decode())
