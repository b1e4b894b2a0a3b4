"""Lists the ops that have semantics, and shows what one of them computes."""

from __future__ import annotations

import fnmatch
import functools
import importlib.util
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from verispmd.core.claim import TensorArg
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.terms import Term
from verispmd.formats.claim_json import op_name
from verispmd.formats.one_line.claims import claim_from_line
from verispmd.semantics import lookup, registry
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.op import Op, Traced, input_name, placeholders
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS, Parameter
from verispmd.semantics.tensor import Tensor
from verispmd.symbolic.paths import Unfollowable, explore

Description: TypeAlias = dict[str, Any]

_MOST_PATHS = 32
_LONGEST_FORMULA = 300  # in operations
# An argument of each kind, as a one-line claim spells it, for the call on which an op is shown.
_EXAMPLES = {
    **dict.fromkeys((*TENSOR_KINDS, "operand"), "R"),
    **dict.fromkeys(("int", "size"), "1"),
    "tensors": "[R, R]",
    "indices": "[R]",
    "scalar": "2.0",
    "axis": "-1",
    "axes": "[-1]",
    "permutation": "[1, 0]",
    "ints": "[1, 1]",
    "shape": "[m, n]",
    "bool": "false",
    "dtype": "float32",
}


def describe_ops(wanted: Sequence[str], traced: bool = False) -> Iterator[Description]:
    """An op's name or a call is shown in full. Any other text lists the ops whose names match it."""
    for text in wanted or ["*"]:
        if "(" in text or ":" in text.replace("::", ""):
            call = bind_claim(claim_from_line(text, outputs=False))
            yield _summary(call.op) | _decomposition(call)
            continue
        name = op_name(text)
        found = [] if registry.definition_of(name) else _matching(name, traced)
        if found:
            yield from map(_summary, found)
        elif any(mark in name for mark in "*?["):
            raise InputError(f"no op matches {name!r}")
        else:
            named = lookup.all_overloads(name)
            yield from map(_summary, named) if len(named) > 1 else [_in_full(named[0])]


def _matching(pattern: str, traced: bool) -> list[Op]:
    """A name in a framework's namespace is never taken for a part of other names."""
    if not any(mark in pattern for mark in "*?["):
        if pattern.startswith(("aten.", "paddle.")) and not pattern.endswith("."):
            return []
        pattern = f"*{pattern}*"
    ops = registry.defined_ops()
    if traced:
        if importlib.util.find_spec("torch") is None:
            raise InputError("--traced needs PyTorch: pip install 'verispmd[torch]'")
        from verispmd.semantics.tracing import aten

        ops = {name: aten.traced_op(name) for name in fnmatch.filter(aten.traceable_names(), pattern)} | ops
    return [ops[name] for name in sorted(fnmatch.filter(ops, pattern))]


def _summary(op: Op) -> Description:
    defined = registry.definition_of(op.name) is op
    source = "traced" if not defined else "built-in" if registry.is_built_in(op.name) else "user"
    parts = [_parameter_text(parameter) for parameter in op.parameters]
    if (keywords := sum(parameter.keyword_only for parameter in op.parameters)) > 0:
        parts.insert(-keywords, "*")
    return {"op": op.name, "source": source, "signature": f"({', '.join(parts)})"}


def _parameter_text(parameter: Parameter) -> str:
    kind = "|".join(map(repr, parameter.choices)) or parameter.kind + "?" * parameter.optional
    default = "" if parameter.default is NO_DEFAULT else f" = {parameter.default!r}"
    return f"{parameter.name}: {kind}{default}"


def _in_full(op: Op) -> Description:
    def example(parameter: Parameter) -> str:
        known = op.samples.get(parameter.name) or parameter.choices
        value = repr(known[0]) if known else _EXAMPLES.get(parameter.kind, "null")
        return f"{parameter.name}={value}" if parameter.keyword_only else value

    line = f"{op.name}({', '.join(example(p) for p in op.parameters if p.default is NO_DEFAULT)})"
    try:
        return _summary(op) | _decomposition(bind_claim(claim_from_line(line, outputs=False)))
    except (InputError, Unsupported) as error:
        return _summary(op) | {"problem": f"{error}; to see another call, write it as in {line!r}"}


def _decomposition(call: Call) -> Description:
    inputs = placeholders(call.claim.inputs)
    conditions, traced = _general_branch(call, inputs)
    names = {id(x): input_name(k) for k, x in enumerate(inputs)}

    def operand(value: Any) -> str:
        if isinstance(value, tuple | list):
            return f"[{', '.join(map(operand, value))}]"
        if isinstance(value, Tensor) and id(value) not in names:
            return _formula(value.term) or _form(value)
        return names.get(id(value)) or ("..." if callable(value) else str(value))

    steps: list[Description] = []
    for primitive, operands, result in traced.steps:
        if isinstance(result, Tensor) and id(result) not in names:
            given = [x for x in operands if getattr(x, "name", None) != primitive]
            step = f"{primitive}({', '.join(map(operand, given))})"
            names[id(result)] = f"t{len(steps)}"
            steps.append({"name": names[id(result)], "step": step, "type": _form(result)})
    outputs = [
        None if y is None else {"name": names.get(id(y)), "type": _form(y), "entry": _formula(y.term)}
        for y in traced.outputs
    ]
    tensors = iter(f"{input_name(k)}: {_form(x)}" for k, x in enumerate(inputs))
    arguments = ", ".join(
        f"{name}={_argument_text(value, tensors)}" for name, value in call.arguments.items()
    )
    return {
        "call": f"{call.op.name}({arguments})",
        "where": list(map(repr, conditions)),
        "steps": steps,
        "outputs": outputs,
        "raises_if": list(dict.fromkeys(requirement.message for requirement in traced.requirements)),
        "notes": list(traced.notes),
    }


def _general_branch(call: Call, inputs: Sequence[Tensor]) -> tuple[list[Term], Traced]:
    """Of the branches that the op takes on sizes, one that fixes as few of them as possible."""
    from verispmd import solver

    def attempt() -> Traced | Rejected:
        try:
            return call.trace(inputs)
        except Rejected as error:
            return error

    try:
        paths = list(itertools.islice(explore(attempt, solver.feasible), _MOST_PATHS))
    except Unfollowable as error:
        raise Unsupported(f"{call.op.name} needs sizes that are numbers: {error}") from None
    accepted = [(path.conditions, traced) for path, traced in paths if isinstance(traced, Traced)]
    if not accepted:
        raise InputError(f"{call.op.name} rejects these arguments: {paths[-1][1]}")
    return min(accepted, key=lambda branch: sum(condition.op != "not" for condition in branch[0]))


def _argument_text(value: Any, tensors: Iterator[str]) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(_argument_text(item, tensors) for item in value)}]"
    return next(tensors) if isinstance(value, TensorArg) else repr(value)


def _form(x: Tensor) -> str:
    return f"{x.dtype}{list(x.shape)}"


def _formula(term: Term) -> str | None:
    """None if it is too long: a term shares its parts, and written out it can be huge."""

    @functools.cache
    def length(part: Term) -> int:
        return 1 + sum(map(length, part.args))

    return repr(term) if length(term) <= _LONGEST_FORMULA else None


def op_text(description: Description) -> str:
    source = "" if description["source"] == "built-in" else f"  [{description['source']}]"
    lines = [description["op"] + description["signature"] + source]
    if "problem" in description:
        lines.append(f"  not shown: {description['problem']}")
    if "call" in description:
        lines += ["", f"  {description['call']}"]
        lines += [f"  where {' and '.join(description['where'])}"] * bool(description["where"])
        width = max((len(step["name"] + step["step"]) for step in description["steps"]), default=0)
        for step in description["steps"]:
            assignment = f"{step['name']} = {step['step']}"
            lines.append(f"    {assignment:{min(width, 60) + 3}}  {step['type']}")
        lines += [f"  output {k}: {_output_text(output)}" for k, output in enumerate(description["outputs"])]
        lines += [f"  raises if {message}" for message in description["raises_if"]]
        lines += [f"  note: {note}" for note in description["notes"]]
    return "\n".join(lines)


def _output_text(output: dict[str, Any] | None) -> str:
    if output is None:
        return "absent"
    entry = f", each entry {output['entry']}" if output["entry"] else ""
    return f"{output['name'] or 'a tensor'}, {output['type']}{entry}"
