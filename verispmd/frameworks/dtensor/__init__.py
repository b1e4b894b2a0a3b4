"""PyTorch's DTensor. Only this folder touches its private API."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from verispmd.core.errors import InputError
from verispmd.verify.adapter import Adapter

TESTED_VERSION = "2.13"


@contextlib.contextmanager
def _private_api() -> Iterator[None]:
    import torch

    try:
        yield
    except Exception as error:
        raise InputError(
            f"torch {torch.__version__} is not supported: verispmd is written for the private DTensor API "
            f"of torch {TESTED_VERSION}, and this one differs ({type(error).__name__}: {error})"
        ) from None


def load() -> Adapter:
    with _private_api():
        from verispmd.frameworks.dtensor.adapter import DTensorAdapter, check_private_api

        check_private_api()
    return DTensorAdapter()


def note_rules() -> None:
    """Makes rules of the functions that `register_sharding` has been given, and of those to come."""
    with _private_api():
        from verispmd.frameworks.dtensor import user_rules

        user_rules.note_rules_as_they_come()
        user_rules.note_rules()
