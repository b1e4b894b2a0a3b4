"""PyTorch's DTensor. Only this folder touches its private API."""

from __future__ import annotations

from collections.abc import Sequence

from verispmd.core.errors import InputError
from verispmd.frameworks.adapter import Framework

TESTED_VERSION = "2.13"


def load(rules: Sequence[str] = ()) -> Framework:
    import torch

    try:
        from verispmd.frameworks.dtensor.framework import DTensorFramework, check_private_api

        check_private_api()
    except Exception as error:
        raise InputError(
            f"torch {torch.__version__} is not supported: the audit is written for the private DTensor API "
            f"of torch {TESTED_VERSION}, and this one differs ({type(error).__name__}: {error})"
        ) from None
    return DTensorFramework(rules)
