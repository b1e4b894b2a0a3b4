"""Divides the widths of a module, so that a fault of a large model can be shown on one that runs."""

from __future__ import annotations

from typing import Any

import torch
from torch import nn

from verispmd.programs.parameters import like

_LEAST_WIDTH = 64  # smaller numbers count heads, layers or experts, and stay
_COUNTS = ("heads", "layers", "experts", "groups", "theta", "_id", "_idx")
_VOCABULARY = 30_000


def narrowed_size(size: int, divisor: int, devices: int) -> int:
    """Sums and multiples of widths stay so. A vocabulary, which is no such thing, gets a few words."""
    if size < _LEAST_WIDTH:
        return size
    if size % divisor or (size >= _VOCABULARY and size % (divisor * devices)):
        return 4 * devices + size % devices
    return size // divisor


def shrink_module(model: Any, divisor: int, devices: int) -> bool:
    """Changes its parameters, its buffers and the numbers that it keeps. Tells whether it could."""
    sizes = {n for x in (*model.parameters(), *model.buffers()) for n in x.shape}
    kept = [x for module in model.modules() for x in vars(module).values() if type(x) is int]
    if any(
        _LEAST_WIDTH <= n <= 4 * _LEAST_WIDTH and (n % divisor or n // divisor < 2)
        for n in (*sizes, *kept)
        if n % 16 == 0
    ):
        return False

    def narrowed(value: Any) -> Any:
        if type(value) in (tuple, list, torch.Size):
            return type(value)(map(narrowed, value))
        return narrowed_size(value, divisor, devices) if type(value) is int else value

    replacements: dict[int, Any] = {}
    configs = {id(module.config): module.config for module in model.modules() if hasattr(module, "config")}
    for holder in (*model.modules(), *configs.values()):
        for name, value in vars(holder).items():
            if not name.startswith("_") and not name.endswith(_COUNTS):
                vars(holder)[name] = narrowed(value)
        if isinstance(holder, nn.Embedding) and holder.padding_idx is not None:
            holder.padding_idx = min(holder.padding_idx, holder.num_embeddings - 1)
    for module in model.modules():
        for table in (module._parameters, module._buffers):
            for name, x in ((name, x) for name, x in table.items() if x is not None):
                shape = [
                    n // divisor
                    if n * 2 in kept and n % divisor == 0 and x.dim() == 1 and table is module._buffers
                    else narrowed(n)
                    for n in x.shape
                ]
                part = x.detach()[tuple(slice(n) for n in shape)].clone()
                part = like(x, part) if table is module._parameters else part
                table[name] = replacements.setdefault(id(x), (x, part))[1]
    return True
