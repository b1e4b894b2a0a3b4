"""Paddle's compiled SPMD rules. Only this folder touches their private interfaces."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from verispmd.core.errors import InputError
from verispmd.semantics.kernels import paddle_kernels
from verispmd.verify.adapter import Adapter

TESTED_VERSION = "3.3.1"
_SOURCE_BUILD = (0, 0)  # what a build from a checkout calls itself


def load() -> Adapter:
    _check_version()
    from verispmd.frameworks.paddle.adapter import shipped_rules

    return shipped_rules()


def load_sources(files: Sequence[Path], headers: Sequence[Path], bind: Mapping[str, str]) -> Adapter:
    """The rules in C++ files. Raises `InputError` if they do not compile."""
    _check_version()
    from verispmd.frameworks.paddle.user_rules import SourceRules

    return SourceRules(files, headers, bind)


def _check_version() -> None:
    if not paddle_kernels.installed():
        raise InputError("Paddle's rules need it installed: pip install 'verispmd[paddle]'")
    version = paddle_kernels.import_paddle().version
    release = int(version.major), int(version.minor)
    if release != _SOURCE_BUILD and not (3, 3) <= release < (4, 0):
        raise InputError(
            f"Paddle {version.full_version} is not supported: the audit needs the rule interface and the "
            f"kernels of Paddle 3.3 or a later 3.x, and is tested with {TESTED_VERSION}"
        )
