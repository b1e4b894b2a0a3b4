"""Runs a user's Python file or module, once, and says plainly what went wrong in it."""

from __future__ import annotations

import contextlib
import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import NoReturn

from verispmd.core.errors import InputError

_PACKAGE = str(Path(__file__).parent.parent) + os.sep
_files: dict[Path, tuple[bytes, ModuleType]] = {}


def load_module(target: str | os.PathLike[str]) -> ModuleType:
    """The module at a path or of a dotted name. A file runs again only if its text has changed.

    What it prints goes to stderr. Raises `InputError`, with the file and line of any fault.
    """
    text = os.fspath(target)
    try:
        with contextlib.redirect_stdout(sys.stderr), _exit_as_exception():
            return _run_file(Path(text)) if names_a_file(text) else _import(text)
    except SyntaxError as error:
        raise InputError(f"{shown_path(error.filename or text)}:{error.lineno or 1}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        raise InputError(f"{place_of(error) or text}: {cause}") from None


@contextlib.contextmanager
def _exit_as_exception() -> Iterator[None]:
    """A file that calls `os._exit(0)` would end the run as a success."""
    real, process = os._exit, os.getpid()

    def leave(status: int) -> NoReturn:
        if os.getpid() == process and os._exit is not real:
            raise SystemExit(status)
        real(status)

    os._exit = leave
    try:
        yield
    finally:
        os._exit = real


def names_a_file(target: str) -> bool:
    is_dotted_name = all(part.isidentifier() for part in target.split("."))
    return target.endswith(".py") or os.path.isfile(target) or not is_dotted_name


def _run_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError("this is a folder; name a .py file" if path.is_dir() else "there is no such file")
    path, source = path.resolve(), path.read_bytes()
    if path in _files and _files[path][0] == source:
        return _files[path][1]
    name = _import_name(path)
    if name in sys.modules and path not in _files:
        _files[path] = source, sys.modules[name]
        return sys.modules[name]
    if parent := name.rpartition(".")[0]:
        importlib.import_module(parent)
    loader = importlib.machinery.SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # Cached bytecode is trusted by size and time stamp, so it can hide a quick edit.
        exec(compile(source, str(path), "exec", dont_inherit=True), module.__dict__)
    except BaseException:
        sys.modules.pop(name, None)
        _files.pop(path, None)
        raise
    _files[path] = source, module
    return module


def _import_name(path: Path) -> str:
    """The name that the file's neighbours import it by, unless another module has that name."""
    parts, root = [] if path.stem == "__init__" else [path.stem], path.parent
    while (root / "__init__.py").is_file() and root.name.isidentifier():
        parts, root = [root.name, *parts], root.parent
    _search_in(root)
    if parts and path.stem.isidentifier() and _is_found_in(root, parts[0]):
        return ".".join(parts)
    return f"user_file_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}"


def _is_found_in(folder: Path, name: str) -> bool:
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:  # a module without a spec, such as __main__, has the name
        return False
    homes = (folder / f"{name}.py", folder / name / "__init__.py")
    return spec is not None and spec.origin is not None and Path(spec.origin).resolve() in homes


def _search_in(folder: Path) -> None:
    """Last on the path, so that a user's random.py does not replace the library's."""
    if str(folder) not in sys.path:
        sys.path.append(str(folder))
    importlib.invalidate_caches()


def _import(name: str) -> ModuleType:
    _search_in(Path.cwd())
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            raise InputError("there is no such file or module") from None
        raise


def is_users_file(file: str) -> bool:
    """Whether it belongs neither to Python, nor to an installed library, nor to verispmd."""
    libraries = (sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
    return not file.startswith(("<", _PACKAGE, *(folder + os.sep for folder in libraries)))


def place_of(error: BaseException) -> str | None:
    """The innermost line of the user's own code on the way to an error, as FILE:LINE."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    return next(
        (f"{shown_path(file)}:{line}" for file, line in reversed(places) if is_users_file(file)), None
    )


def shown_path(file: str) -> str:
    path = Path(file)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else file
