"""The rules in a user's C++ files: which op each is for, and how its parameters take the op's arguments."""

from __future__ import annotations

import contextlib
import functools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from verispmd.core.claim import Claim, Outputs, TensorArg, known_sizes, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported, suggestion
from verispmd.core.layout import UNPLACED
from verispmd.core.result import Counterexample
from verispmd.formats.claim_json import op_name
from verispmd.frameworks.paddle import dropout, swaps
from verispmd.frameworks.paddle.adapter import PaddleAdapter
from verispmd.frameworks.paddle.declarations import kind_of
from verispmd.frameworks.paddle.library import Library
from verispmd.frameworks.paddle.rules import Rule, all_rules
from verispmd.frameworks.paddle.sources import SourceFunction, compile_rules
from verispmd.semantics.kernels.paddle_kernels import LEGACY_NAMES, import_paddle, run_kernel
from verispmd.semantics.registry import defined_ops, is_built_in, overloads
from verispmd.verify.adapter import Answer, Model, Subject
from verispmd.verify.asking import SECONDS_PER_CALL, Child

_BUDGET, _LEAST_BUDGET = 5000, 800  # a function that serves many ops shares the first among them
_DECORATION = re.compile(r"Infer|Spmd|SPMD|(?<=.)Reverse|Dynamic$|Static$")
_NUMBERS = ("bool", "int", "scalar", "axis", "size", "choice", "operand", "any")
_TAKES = {  # by the kind of a C++ parameter, the kinds of the op's that it can take
    "ints": ("ints", "axes", "permutation", "shape", "any"),
    "str": ("str", "choice", "any"),
    "dtype": ("dtype", "any"),
    **dict.fromkeys(("bool", "int", "scalar"), _NUMBERS),
}


class SourceRules(PaddleAdapter):
    """Whatever the wheel has under the same name, the function that is asked is the user's."""

    def __init__(self, files: Sequence[Path], headers: Sequence[Path], bind: Mapping[str, str]) -> None:
        self._arguments = files, headers, bind
        self._library = Library()
        functions = compile_rules(files, headers, self._library)
        names = [source.function.name for source in functions]
        if missing := [name for name in bind if name not in names]:
            raise InputError(
                f"--bind names {missing[0]}, which the files do not define{suggestion(missing[0], names)}"
            )
        self._sources: dict[str, SourceFunction] = {}
        self._obstacles: dict[str, str] = {}
        rules: dict[str, Rule] = {}
        for source in functions:
            for rule, obstacle in self._bound(source, bind.get(source.function.name)):
                name = f"paddle.{rule.op} by {source.function.name}" if rule.op else source.function.name
                name += f" #{len(rules)}" * (name in rules)
                rules[name], self._sources[name] = rule, source
                self._obstacles |= {name: obstacle} if obstacle else {}
        super().__init__(self._library, rules)
        self.build = None
        self._kernels: Child[Claim, Outputs | str | None] = Child(_outputs_by_kernel, SECONDS_PER_CALL)
        self._outputs: dict[Claim, Outputs | None] = {}
        self._random: set[str] = set()

    def __reduce__(self) -> tuple[object, ...]:
        return SourceRules, self._arguments

    def _bound(self, source: SourceFunction, op: str | None) -> Iterator[tuple[Rule, str | None]]:
        """For each op that the function serves: its rule, and what keeps that from being asked."""
        name = source.function.name
        rules = [Rule(self._known_op(op), None)] if op else self._namesakes(source) or self._by_name(source)
        fitted = [self._fitted(rule, source) for rule in rules]
        # A function that others call, and that is no rule by itself, is proved through those.
        if source.is_called and not op and all(obstacle for _, obstacle in fitted):
            return
        hint = f"say which op it is for, with --bind {name}=OP"
        yield from fitted or [(Rule("", source.function), f"no op of Paddle's has a name like it; {hint}")]

    @functools.cached_property
    def _ops(self) -> dict[str, str]:
        """By their letters alone, since CamelCase does not show where each underscore is."""
        defined = (name.removeprefix("paddle.") for name in defined_ops() if name.startswith("paddle."))
        kernels = import_paddle().base.core._get_registered_phi_kernels()
        return {name.replace("_", ""): name for name in (*kernels, *self._library.declared_ops, *defined)}

    def _known_op(self, written: str) -> str:
        name = op_name(written).removeprefix("paddle.")
        if name not in self._ops.values() and not overloads(f"paddle.{name}"):
            hint = suggestion(name, self._ops.values()) or "; define a new op with --ops"
            raise InputError(f"--bind: Paddle has no op {name[:60]!r}{hint}")
        return name

    @functools.cached_property
    def _shipped(self) -> list[Rule]:
        return all_rules(self._library)

    def _namesakes(self, source: SourceFunction) -> list[Rule]:
        """What the wheel uses its own function of that name for, each op once."""
        name = source.function.name
        found = (
            [r for r in self._shipped if r.function and r.function.name == name]
            if self._library.has_rule(name)
            else []
        )
        same = [rule for rule in found if rule.function and rule.function.types == source.function.types]
        modern = sorted(
            same or found, key=lambda rule: (rule.op in LEGACY_NAMES, not rule.eager), reverse=True
        )
        return sorted(
            {LEGACY_NAMES.get(rule.op, rule.op): rule for rule in modern}.values(), key=lambda rule: rule.op
        )

    def _by_name(self, source: SourceFunction) -> list[Rule]:
        names = (source.registered_as or "", _DECORATION.sub("", source.function.name))
        ops = (self._ops.get(name.replace("_", "").lower()) for name in names)
        return [Rule(op, None) for op in ops if op][:1]

    def _fitted(self, rule: Rule, source: SourceFunction) -> tuple[Rule, str | None]:
        function = source.function
        is_new = rule.function is None or rule.function.types != function.types
        rule = rule._replace(
            function=function, library=source.library, declared=self._library.declared_ops.get(rule.op, ())
        )
        if not rule.parameters:
            return rule, f"{swaps.why_unmodelled(rule.op)}, and {_defining(rule.op)}"
        if not is_new:
            return rule, None
        reverse = len(function.tensor_types) > rule.tensor_count
        rule = rule._replace(registered_as=None, eager=not reverse, reverse=reverse)
        attributes = {p.name: (place, p) for place, p in enumerate(rule.parameters[rule.tensor_count :])}
        names = source.parameter_names[len(function.tensor_types) :]
        by_name = bool(names) and all(name in attributes for name in names) and not rule.reorders
        taken = [attributes[name] for name in names] if by_name else list(attributes.values())
        pairs = zip(function.attribute_types, taken, strict=False)
        typed = rule.reorders or all(p.kind in _TAKES.get(kind_of(name), ()) for name, (_, p) in pairs)
        if typed and rule.fits_op():
            return rule._replace(
                attribute_places=tuple(place for place, _ in taken) if by_name else None
            ), None
        signature = f"paddle.{rule.op}({', '.join(p.name for p in rule.parameters)})"
        return (
            rule,
            f"it does not take the arguments of {signature}; for another op, use --bind {function.name}=OP",
        )

    def subjects(self, name: str | None = None) -> list[Subject]:
        served = Counter(self._sources.values())
        return [
            Subject(
                key,
                f"paddle.{rule.op}" if rule.op else "",
                self._sources[key].function.name,
                rule.reverse,
                self._obstacles.get(key) or self._obstacle(rule),
                budget=max(_BUDGET // served[self._sources[key]], _LEAST_BUDGET),
                location=self._sources[key].location,
            )
            for key, rule in self._rules.items()
            if name is None or name.removeprefix("paddle.") in rule.names
        ]

    def turns(self, subject: Subject) -> Sequence[int]:
        return self._sources[subject.id].numbers

    def sources_of(self, subject: Subject) -> tuple[str, ...]:
        source, headers = self._sources[subject.id], self._arguments[1]
        return source.location.file, *(str(file.resolve()) for file in (*source.needs, *headers))

    def samples(self, subject: Subject) -> Mapping[str, Sequence[Any]]:
        if overloads(subject.op):
            return super().samples(subject)
        return {p.name: [p.default] for p in self.parameters(subject) if isinstance(p.default, str)}

    def outputs(self, subject: Subject, call: Claim) -> Outputs | None:
        """Without a definition, only the kernel can tell a legal call."""
        if overloads(call.op) or call.op == dropout.OP:
            return super().outputs(subject, call)
        if call not in self._outputs:
            (found,) = self._kernels.map([call])
            if isinstance(found, str):
                self._random.add(call.op)
            self._outputs[call] = found if isinstance(found, tuple) else None
        return self._outputs[call]

    def why_no_call(self, subject: Subject) -> str | None:
        return "the op is random, so no claim says what it gives" if subject.op in self._random else None

    def model(self, subject: Subject, answer: Answer) -> Model:
        """A random kernel may give the same twice on some calls, which then pass for legal."""
        if why := self.why_no_call(subject):
            raise Unsupported(why)
        model = super().model(subject, answer)
        survived = f"the real kernel did not break them, but the op has no semantics; {_defining(subject.op)}"
        return model._replace(beyond_solver=survived) if model.beyond_solver else model

    def kernel(self, claim: Claim) -> Callable[..., Any] | None:
        """An op that the pull request adds has only the torch function that defines it."""
        name = claim.op.removeprefix("paddle.")
        is_new = (
            overloads(claim.op) and not is_built_in(claim.op) and not hasattr(import_paddle()._C_ops, name)
        )
        return None if is_new else super().kernel(claim)

    def reproduction(self, subject: Subject, question: Claim, found: Counterexample | None) -> None:
        """Eager mode would run the wheel's rule."""
        return None


def _defining(op: str) -> str:
    name = f"paddle.{op.removeprefix('paddle.')}"
    return f'to prove the rule, write the op in torch under @verispmd.torch_op("{name}"), and use --ops FILE'


def _outputs_by_kernel(call: Claim) -> Outputs | str | None:
    """None if the kernel rejects the call, and "random" if it does not give the same twice."""

    def harmless(x: Any) -> Any:
        if not isinstance(x, TensorArg):
            return x
        shape = known_sizes(x.shape)
        if KINDS[x.dtype] != "float":
            return np.full(shape, 1, x.dtype)
        return np.random.default_rng(0).uniform(0.125, 0.875, shape).astype(x.dtype)

    if any(0 in x.shape for x in call.inputs):  # kernels check little there
        return None
    with contextlib.suppress(Rejected, Unsupported, TypeError, AttributeError):
        first, second = (run_kernel(call.op, map_leaves(call.args, harmless)) for _ in range(2))
        if any(
            x is not None and not np.array_equal(x, y, equal_nan=True)
            for x, y in zip(first, second, strict=True)
        ):
            return "random"
        if all(x is None or x.dtype.name in KINDS for x in first):
            return tuple(None if x is None else TensorArg(x.shape, UNPLACED, x.dtype.name) for x in first)
    return None
