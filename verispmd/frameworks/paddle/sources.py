"""Compiles a user's C++ rules against the installed wheel, without building Paddle."""

from __future__ import annotations

import ctypes
import re
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Location
from verispmd.frameworks.paddle.binary import Binary, demangle
from verispmd.frameworks.paddle.compiler import CompileError, own_file, run_compiler
from verispmd.frameworks.paddle.declarations import declared_parameters, without_comments
from verispmd.frameworks.paddle.library import Library, RuleFunction, as_rule
from verispmd.run.pool import available_cores
from verispmd.semantics.kernels.paddle_kernels import import_paddle

_INCLUDE = re.compile(r'^\s*#\s*include\s*"([^"]+)"', re.MULTILINE)
_REGISTRATION = re.compile(r"PD_REGISTER_SPMD_RULE\(\s*(\w+)\s*,\s*PD_INFER_SPMD\(\s*(?:\w+::)*(\w+)\s*\)")
# What the header of a rule has before its declarations. It stands in for one that was not given.
_USUAL_HEADER = """#pragma once
#include "paddle/phi/common/int_array.h"
#include "paddle/phi/common/scalar.h"
#include "paddle/phi/core/distributed/auto_parallel/dist_meta_tensor.h"
#include "paddle/phi/core/distributed/type_defs.h"
"""
# A call from one of the files goes to their own function, and never to the wheel's of that name.
_LINK_FLAGS = ("-shared", "-Wl,-Bsymbolic,-z,defs,-z,lazy,--allow-multiple-definition")


class SourceFunction(NamedTuple):
    function: RuleFunction
    library: ctypes.CDLL
    location: Location
    parameter_names: tuple[str, ...]
    registered_as: str | None  # the name under which one of the files registers it
    is_called: bool  # by another function in the files
    numbers: tuple[int, ...]  # written in its file
    needs: tuple[Path, ...]  # the other files that its own calls into


def compile_rules(files: Sequence[Path], headers: Sequence[Path], wheel: Library) -> list[SourceFunction]:
    """Raises `InputError`, with all that the compiler said."""
    code = {file: without_comments(_text(file)) for file in files}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        objects = {file: folder / f"{number}.o" for number, file in enumerate(files)}

        def compiled(file: Path) -> None:
            overlay = objects[file].with_suffix("")
            _write(overlay / "glog/logging.h", own_file("logging.h"))
            for include, text in _own_headers(file, files, headers, wheel):
                _write(overlay / include, text)
            _run(
                ["-c", str(file), f"-I{overlay}", *wheel.compile_flags, "-o", str(objects[file])],
                [file],
                "compile",
            )

        with ThreadPoolExecutor(available_cores()) as pool:
            list(pool.map(compiled, files))
        defined = {
            file: list(filter(None, map(as_rule, Binary(objects[file]).functions("")))) for file in files
        }
        needs = _needs(code, objects)
        symbols = [function.symbol for functions in defined.values() for function in functions]
        found: list[SourceFunction] = []
        library = None
        for file in files:
            # Where two files define one function, each gets a library in which its own comes first.
            if library is None or len(set(symbols)) < len(symbols):
                linked = objects[file].with_suffix(".so")
                inputs = [str(objects[other]) for other in dict.fromkeys([file, *files])]
                _run([*_LINK_FLAGS, *inputs, *wheel.link_flags, "-o", str(linked)], files, "link")
                library = ctypes.CDLL(str(linked))
            described = (_described(function, library, file, code, needs[file]) for function in defined[file])
            found += sorted(filter(None, described), key=lambda function: function.location.line)
    return found


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def _run(arguments: Sequence[str], files: Sequence[Path], step: str) -> None:
    names, version = ", ".join(map(str, files)), import_paddle().version.full_version
    try:
        run_compiler(arguments)
    except CompileError as error:
        hint = "; if another file defines what is missing, name that too" * (step == "link")
        raise InputError(f"{names} does not {step} against Paddle {version}{hint}:\n{error}") from None
    except Unsupported as error:
        raise InputError(f"{names} {error}") from None


def _own_headers(
    file: Path, files: Sequence[Path], headers: Sequence[Path], wheel: Library
) -> Iterator[tuple[str, str]]:
    """The headers that belong to the files, or that the wheel lacks, each with the path that includes it.

    The rest of a checkout stays out of sight, since its classes may differ from the wheel's.
    """
    own, waiting, seen = (
        {other.stem for other in (*files, *headers)},
        [(file, _text(file))],
        {"glog/logging.h"},
    )
    while waiting:
        includer, text = waiting.pop()
        for include in _INCLUDE.findall(without_comments(text)):
            name, is_shipped = Path(include), (wheel.headers / include).is_file()
            if (
                include in seen
                or name.is_absolute()
                or ".." in name.parts
                or (is_shipped and name.stem not in own)
            ):
                continue
            seen.add(include)
            places = [root / include for root in includer.resolve().parents]
            places += [other for other in headers if other.name == name.name]
            places += [other.with_name(name.name) for other in (file, *files)]
            if (found := next(filter(Path.is_file, places), None)) is not None:
                waiting.append((found, _text(found)))
                yield include, f'#include "{found.resolve()}"\n'
            elif not is_shipped and name.stem in own:
                yield include, _USUAL_HEADER


def _needs(code: dict[Path, str], objects: dict[Path, Path]) -> dict[Path, tuple[Path, ...]]:
    """For each file, the others whose functions it names without defining them, and so on from those."""
    names = {
        file: {
            demangle(f.symbol).partition("(")[0].rpartition("::")[2].partition("[")[0]
            for f in Binary(made).functions("")
        }
        for file, made in objects.items()
    }
    found = {}
    for start in code:
        reached = [start]
        for file in reached:
            wanted = set(re.findall(r"\w+", code[file])) - names[file]
            reached += [other for other in code if other not in reached and wanted & names[other]]
        found[start] = tuple(reached[1:])
    return found


def _described(
    function: RuleFunction, library: ctypes.CDLL, file: Path, code: dict[Path, str], needs: tuple[Path, ...]
) -> SourceFunction | None:
    """None unless it returns `SpmdInfo`, which only the text tells. A macro's function has no text."""
    name, text = re.escape(function.name), code[file]
    definitions = list(
        re.finditer(rf"\bSpmdInfo\s+(?:\w+::)*{name}\s*\(([^;{{]*(?:\{{\}}[^;{{]*)*)\)\s*\{{", text)
    )
    if not definitions and ("Spmd" not in function.name or re.search(rf"\b{name}\s*\(", text)):
        return None
    declared = [(found, declared_parameters(found[1])) for found in definitions]
    place, parameters = next((pair for pair in declared if len(pair[1]) == len(function.types)), (None, []))
    everything = "".join(code.values())
    registered = {rule: op for op, rule in _REGISTRATION.findall(everything)}
    calls = re.findall(rf"(\bSpmdInfo\s+(?:\w+::)*)?\b{name}\s*\(", everything)
    numbers = (
        int(n) for n in re.findall(r"(?<![\w.])\d{1,12}(?![\d.])", re.sub(r'"[^"\n]*"|VLOG\(\d+\)', "", text))
    )
    return SourceFunction(
        function,
        library,
        Location(str(file.resolve()), text.count("\n", 0, place.start()) + 1 if place else 1),
        tuple(parameter.name for parameter in parameters),
        registered.get(function.name),
        "" in calls,
        tuple(dict.fromkeys(n for n in numbers if n > 4)),
        needs,
    )
