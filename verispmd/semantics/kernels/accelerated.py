"""Runs the ops that only a GPU has: on it where it takes the call, and else by equivalents in plain torch."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import torch
import torch.nn.functional as F

from verispmd.semantics.kernels.equivalents import attention_gradients, shared_heads

_HALVES = (torch.float16, torch.bfloat16)
_PADDING = 32


def run(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """An output that is mere bookkeeping, such as the generator's state, is None."""
    overload = getattr(torch.ops.aten, name).default
    parameters = overload._schema.arguments
    given = {p.name: p.default_value for p in parameters} | dict(
        zip((p.name for p in parameters), args, strict=False)
    )
    given |= kwargs
    if "attention" not in name:
        with _as_equivalent():
            return _scaled_mm(**given) if name == "_scaled_mm" else _rms_norm_gradients(**given)
    query = given["query"]
    if name.endswith("backward"):
        with _as_equivalent():
            return _attention_gradients(name, given)
    if query.is_cuda and query.dtype in _HALVES and query.shape[-1] % 8 == 0:
        out, lse = overload(*args, **kwargs)[:2]
        lse = None if lse is None else lse.flatten(2)[..., : query.shape[2]]
    else:
        with _as_equivalent():
            scores = _scores(name, query, given["key"], given.get("attn_bias"), given)
            out, lse = scores.softmax(-1) @ shared_heads(given["value"], query), scores.logsumexp(-1)
    if not given.get("compute_log_sumexp", True):
        lse = None
    elif "flash" not in name:
        lse = lse[..., None] if "cudnn" in name else F.pad(lse, (0, -query.shape[2] % _PADDING))
    lse = lse.float() if lse is not None and lse.dtype in _HALVES else lse
    return out, lse, *[None] * (len(overload._schema.returns) - 2)


@contextlib.contextmanager
def _as_equivalent() -> Iterator[None]:
    """A verdict quotes the error, and must not pass it off as the GPU's."""
    try:
        yield
    except RuntimeError as error:
        reason = str(error).partition("\n")[0]
        raise type(error)(f"{reason} (in the CPU equivalent of this GPU kernel)") from error


def _scores(name: str, query: Any, key: Any, bias: Any, given: Mapping[str, Any]) -> Any:
    value = given["value"]
    torch._check(query.dim() == key.dim() == value.dim() == 4 and not given["dropout_p"])
    torch._check(
        query.shape[0] == key.shape[0] and key.shape[:3] == value.shape[:3], lambda: "the shapes differ"
    )
    torch._check(0 not in (*query.shape[1:], *value.shape[1:]), lambda: "only the batch may be empty")
    torch._check("efficient" not in name or query.shape[1] == key.shape[1], lambda: "the heads differ")
    torch._check("flash" not in name or key.shape == value.shape, lambda: "the key and the value differ")
    scale = query.shape[-1] ** -0.5 if given["scale"] is None else given["scale"]
    scores = query @ shared_heads(key, query).mT * scale
    scores = scores if bias is None else scores + bias.expand_as(scores)
    seen = torch.ones(scores.shape[-2:], dtype=torch.bool, device=scores.device)
    ahead = key.shape[2] - query.shape[2] if "flash" in name else 0
    return scores.masked_fill(~seen.tril(ahead), -torch.inf) if given["is_causal"] else scores


def _attention_gradients(name: str, given: Mapping[str, Any]) -> Any:
    """From the saved output and log-sum-exp, which a drawn call does not make fit its inputs."""
    query, key, value, out = (given[x] for x in ("query", "key", "value", "out"))
    bias: Any = given.get("attn_bias")
    grad, lse = given["grad_out_" if "efficient" in name else "grad_out"], given["logsumexp"].flatten(2)
    lse = lse[..., : query.shape[2]] if "efficient" in name else lse
    scores = _scores(name, query, key, bias, given)
    torch._check(lse.shape == scores.shape[:3] and grad.shape == out.shape == (*lse.shape, value.shape[3]))
    scale = query.shape[-1] ** -0.5 if given["scale"] is None else given["scale"]
    *found, of_scores = attention_gradients(query, key, value, out, grad, scores - lse[..., None], scale)
    if "efficient" not in name:
        return tuple(found)
    has_gradient = bias is not None and given["grad_input_mask"][3]
    torch._check(not has_gradient or bias.shape == scores.shape)
    return *found, of_scores if has_gradient else None


def _scaled_mm(self: Any, mat2: Any, scale_a: Any, scale_b: Any, bias: Any, out_dtype: Any, **_: Any) -> Any:
    torch._check(
        self.dim() == mat2.dim() == 2 and not any(size % 16 for size in mat2.shape),
        lambda: "the sizes of the second matrix must be multiples of 16",
    )
    by_rows = (scale_a.shape, scale_b.shape) == ((self.shape[0], 1), (1, mat2.shape[1]))
    torch._check(by_rows or scale_a.numel() == scale_b.numel() == 1, lambda: "the scales do not fit")
    torch._check(bias is None or bias.shape == mat2.shape[1:], lambda: "the bias does not fit")
    torch._check("float" in str(out_dtype or self.dtype), lambda: "the result must hold floats")
    scales = scale_a * scale_b if by_rows else scale_a.reshape(()) * scale_b.reshape(())
    product = self.to(scales.dtype) @ mat2.to(scales.dtype) * scales
    return (product if bias is None else product + bias).to(
        getattr(torch, out_dtype) if isinstance(out_dtype, str) else out_dtype or self.dtype
    )


def _rms_norm_gradients(
    grad_out: Any, input: Any, normalized_shape: Sequence[int], rstd: Any, weight: Any, output_mask: Any
) -> Any:
    shape, rows = tuple(normalized_shape), input.dim() - len(normalized_shape)
    torch._check(len(shape) > 0 and grad_out.shape == input.shape == (*input.shape[:rows], *shape))
    torch._check(rstd.shape == (*input.shape[:rows], *[1] * len(shape)) and len(output_mask) == 2)
    torch._check(not output_mask[1] if weight is None else weight.shape == shape)
    normalized, grad = input * rstd, grad_out if weight is None else grad_out * weight
    tilt = (grad * normalized).mean(tuple(range(rows, input.dim())), keepdim=True)
    found = (grad - normalized * tilt) * rstd, (grad_out * normalized).sum_to_size(shape)
    return [x.to(input.dtype) if wanted else None for x, wanted in zip(found, output_mask, strict=True)]
