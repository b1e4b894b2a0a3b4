"""Which rule functions the installed Paddle has, and which of them its registry and its eager mode use."""

from __future__ import annotations

import ctypes
import functools
import re
from pathlib import Path
from typing import NamedTuple

from verispmd.core.errors import InputError
from verispmd.frameworks.paddle.binary import Binary, Function, demangle
from verispmd.frameworks.paddle.declarations import as_parameter, declared_parameters, split_at_commas
from verispmd.semantics.kernels.paddle_kernels import import_paddle
from verispmd.semantics.parameters import Parameter

_RULES, _EAGER_API = "_ZN3phi11distributed", "_ZN6paddle12experimental"
_FACTORY = "_ZN3phi11distributed15SpmdRuleFactory8InstanceEv"
_LOOK_UP = "_ZNK3phi11distributed15SpmdRuleFactory11GetSpmdRule"
_RULE_NAME = re.compile(r"(?:\w+::)*(\w+)(?:\[abi:\w+\])?\((.*DistMetaTensor.*)\)")
# The registry holds wrappers, which unpack the arguments in a few nested calls and then call the rule.
_WRAPPER_DEPTH = 4
# Parts of an eager op that the API exports under names of their own.
_VARIANT = re.compile(r"(_intermediate|_impl)?_?$")


class RuleFunction(NamedTuple):
    name: str
    symbol: str
    types: tuple[str, ...]  # of its parameters, in C++

    @property
    def tensor_types(self) -> tuple[str, ...]:
        """They come before the attributes."""
        return tuple(name for name in self.types if "DistMetaTensor" in name)

    @property
    def attribute_types(self) -> tuple[str, ...]:
        return self.types[len(self.tensor_types) :]


class Registered(NamedTuple):
    forward: RuleFunction | None
    backward: RuleFunction | None


def is_list(type_name: str) -> bool:
    return type_name.startswith("std::vector")


class Library:
    def __init__(self) -> None:
        self._paddle = import_paddle()
        self.folder = Path(self._paddle.sysconfig.get_lib())
        self.headers = Path(self._paddle.sysconfig.get_include())
        self.path = self.folder / "libphi_core.so"
        if not self.path.is_file():
            raise InputError(f"this build of Paddle cannot be audited: it has no {self.path}")
        self._binary = Binary(self.path)
        found = ((f.address, as_rule(f)) for f in self._binary.functions(_RULES) if "Spmd" in f.symbol)
        self._rules = {address: rule for address, rule in found if rule and "Spmd" in rule.name}

    @property
    def build(self) -> str:
        status = self.path.stat()
        return f"{self._paddle.version.commit} {status.st_size} {status.st_mtime_ns}"

    @property
    def compile_flags(self) -> list[str]:
        return [f"-I{self.headers}", f"-I{self.headers}/third_party"]

    @property
    def link_flags(self) -> list[str]:
        return [str(self.path), str(self.folder / "libcommon.so"), f"-Wl,-rpath,{self.folder}"]

    def has_rule(self, name: str) -> bool:
        return any(rule.name == name for rule in self._rules.values())

    @functools.cached_property
    def declared_ops(self) -> dict[str, tuple[Parameter, ...]]:
        """The parameters of each op of the C++ API. An in-place op stands in where it is the only form."""
        headers = (self.headers / "paddle/phi/api/include" / name for name in ("api.h", "fused_api.h"))
        text = "".join(header.read_text(encoding="utf-8") for header in headers if header.is_file())
        found: dict[str, tuple[Parameter, ...]] = {}
        for name, inside in sorted(re.findall(r"^PADDLE_API .*?(\w+)\((.*)\);$", text, re.MULTILINE)):
            declared = (
                p for p in declared_parameters(inside) if p.name != "predefined_out" and "Place" not in p.type
            )
            found.setdefault(name.removesuffix("_"), tuple(map(as_parameter, declared)))
        return found

    def any_rule_address(self) -> int:
        """In this process."""
        rule = ctypes.CDLL(str(self.path))[next(iter(self._rules.values())).symbol]
        return ctypes.cast(rule, ctypes.c_void_p).value or 0

    def _rule_called_by(self, address: int, depth: int = 1) -> RuleFunction | None:
        """The nearest rule, at most this many calls away."""
        reached = [address]
        for _ in range(depth):
            reached = list(
                dict.fromkeys(target for caller in reached for target in self._binary.callees(caller))
            )
            for target in reached:
                if target in self._rules:
                    return self._rules[target]
        return None

    def eager_rules(self) -> dict[str, RuleFunction]:
        """By op. An op that is not here has its inputs replicated. In-place variants share the op's rule."""
        found = {}
        for function in self._binary.functions(_EAGER_API):
            if rule := self._rule_called_by(function.address):
                name = demangle(function.symbol).partition("(")[0].rpartition(":")[2]
                found[_VARIANT.sub("", name, count=1)] = rule
        return found

    def registered_names(self) -> list[str]:
        """Python cannot list the registry, but can ask it about each string constant of the library."""
        words = set(re.findall(rb"[a-z][a-z0-9_]+(?=\0)", self._binary.section(".rodata")))
        # The linker stores a string that ends another one only once.
        endings = {word[start:].decode() for word in words for start in range(len(word))}
        return sorted(filter(self._paddle.base.core.contains_spmd_rule, endings))

    def registered_rules(self) -> dict[str, Registered]:
        loaded = ctypes.CDLL(str(self.path))
        factories, look_ups = self._binary.functions(_FACTORY), self._binary.functions(_LOOK_UP)
        if not factories or not look_ups:
            raise InputError("this build of Paddle cannot be audited: it exports no SpmdRuleFactory")
        factory, look_up = loaded[factories[0].symbol], loaded[look_ups[0].symbol]
        factory.restype, look_up.restype = ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t * 2)
        base = (ctypes.cast(factory, ctypes.c_void_p).value or 0) - factories[0].address

        def wrapped(pointer: int) -> RuleFunction | None:
            return self._rule_called_by(pointer - base, _WRAPPER_DEPTH) if pointer else None

        found = {}
        for name in self.registered_names():
            pointers = look_up(ctypes.c_void_p(factory()), ctypes.byref(_String(name.encode(), len(name))))
            found[name] = Registered(*map(wrapped, pointers.contents))
        return found


class _String(ctypes.Structure):
    """A std::string, as far as reading it goes."""

    _fields_ = (("text", ctypes.c_char_p), ("length", ctypes.c_size_t), ("unused", ctypes.c_size_t * 2))


def as_rule(function: Function) -> RuleFunction | None:
    """If it takes a tensor as rules do."""
    match = _RULE_NAME.fullmatch(demangle(function.symbol))
    return RuleFunction(match[1], function.symbol, tuple(split_at_commas(match[2]))) if match else None
