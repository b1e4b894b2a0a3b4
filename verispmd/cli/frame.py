"""Finds the command, runs it, and turns whatever goes wrong into a message and an exit status."""

from __future__ import annotations

import argparse
import atexit
import contextlib
import gc
import importlib
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence

from verispmd.cli.options import add_options
from verispmd.core.errors import InputError, Unsupported, suggestion
from verispmd.core.version import VERSION

COMMANDS = {
    "prove": "prove the rules, programs and plans in a file, folder or module",
    "check": "decide claims from files, or written on one line",
    "discover": "list the one-axis strategies of an op that can be proved",
    "infer": "list the proved ways to run an op on given layouts, cheapest first",
    "audit": "prove the rules that the installed Paddle or PyTorch ships",
    "gpu-check": "run claims on real kernels and real collectives",
    "recheck": "check that stored proofs prove their claims",
    "ops": "list the ops that have semantics, or show the definition of one",
}
_EXIT_STATUS = (
    "exit status: 0 all proved or as expected, 1 something refuted or against its expect, "
    "2 bad usage or an error, 3 something unknown"
)
_DEBUG_VARIABLE = "VERISPMD_TRACEBACK"


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command and returns its exit status."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")  # arrays are tiny, and starting threads costs more than a proof
    # Or `torch.cuda.is_available()` in a user's file would make CUDA unusable in forked workers.
    os.environ.setdefault("PYTORCH_NVML_BASED_CUDA_CHECK", "1")
    if sys.stdout is None or sys.stdout.closed:
        return _fail("stdout is closed, so no result can be shown; redirect it to /dev/null instead", 2)
    atexit.register(gc.freeze)  # or Python spends seconds on collecting the caches before it ends
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with _termination_as_interrupt():
            status = _run(list(sys.argv[1:] if argv is None else argv))
            sys.stdout.flush()
            return status
    except KeyboardInterrupt:
        return _fail("interrupted", 128 + signal.SIGINT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python complains when it flushes at exit
        return 141
    except (InputError, OSError) as error:
        named = isinstance(error, OSError) and error.filename
        return _fail(f"{error.filename}: {error.strerror}" if named else str(error), 2)  # type: ignore[union-attr]
    except Unsupported as error:
        return _fail(str(error), 3)
    except BaseException as error:  # a stray exit(0) must not pass for success
        if os.environ.get(_DEBUG_VARIABLE):
            raise
        return _fail(f"internal error: {error!r}; set {_DEBUG_VARIABLE}=1 to see where", 2)


def _fail(message: str, status: int) -> int:
    from verispmd.report.spans import block, plain

    print(plain(block(f"verispmd: {message}")), file=sys.stderr)
    return status


@contextlib.contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A cancelled CI job then keeps its results and stops its children, as Ctrl-C does."""
    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
            stack.callback(signal.signal, signal.SIGTERM, previous or signal.SIG_DFL)
        yield


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="verispmd",
        description="Proves SPMD sharding rules correct, for every tensor size and mesh size.",
        epilog=_EXIT_STATUS,
    )
    parser.add_argument("--version", action="version", version=f"verispmd {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser


def _run(words: list[str]) -> int:
    name = words[0] if words else "-"
    if name not in COMMANDS and not name.startswith("-"):
        hint = suggestion(name, COMMANDS) or f"; use one of {', '.join(COMMANDS)}"
        raise InputError(f"there is no command {name!r}{hint}")
    try:
        if name not in COMMANDS:
            overview = _overview()
            overview.parse_args(words[:1] if words else [])
            overview.print_help(sys.stderr)
            return 2
        command = importlib.import_module(f"verispmd.cli.commands.{name.replace('-', '_')}")
        purpose = COMMANDS[name]
        parser = argparse.ArgumentParser(
            prog=f"verispmd {name}", description=f"{purpose[0].upper()}{purpose[1:]}.", allow_abbrev=False
        )
        command.add_arguments(parser)
        add_options(parser, "json", "ops")
        args = parser.parse_intermixed_args(words[1:])
    except SystemExit as ending:
        return int(ending.code or 0)
    args.command = name
    # Proofs make many small objects and few cycles. Among a framework's objects, a cycle may hold a tensor.
    gc.set_threshold(50_000 if name in ("audit", "gpu-check") else 700_000)
    with _setting(args):
        return int(command.run(args))


@contextlib.contextmanager
def _setting(args: argparse.Namespace) -> Iterator[None]:
    """Applies the flags that mean the same to every command."""
    from verispmd.report.terminal import Screen
    from verispmd.run import cache, streams

    with contextlib.ExitStack() as stack:
        args.stdout = stack.enter_context(streams.reserved_stdout()) if args.json else sys.stdout
        args.screen = Screen(args.stdout)
        stack.enter_context(cache.using(not getattr(args, "no_cache", False)))
        for target in args.ops:
            from verispmd.semantics.registry import load_ops

            load_ops(target)
        yield
