"""Puts other tensors in the place of a module's parameters, and keeps what the user's code gave those."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import Any

from torch import nn


def hooks_of(x: Any) -> Iterator[Any]:
    yield from (x._backward_hooks or {}).values()
    yield from (x._post_accumulate_grad_hooks or {}).values()


def like(x: Any, data: Any, trains: bool = True) -> Any:
    """A parameter that holds `data`, and has the attributes and hooks of `x`."""
    new = nn.Parameter(data, x.requires_grad and trains)
    vars(new).update(vars(x))
    if new.requires_grad:
        for hook in (x._backward_hooks or {}).values():
            new.register_hook(hook)
        for hook in (x._post_accumulate_grad_hooks or {}).values():
            new.register_post_accumulate_grad_hook(hook)
    return new


def copied(module: Any, held: dict[int, Any]) -> Any:
    """`held` has what takes each parameter's place, by its id, since `deepcopy` drops their attributes."""
    for x in module.parameters():
        vars(held[id(x)]).update(copy.deepcopy(vars(x), held))
    return copy.deepcopy(module, held)
