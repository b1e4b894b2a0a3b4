"""A sharding claim, run on PyTorch's kernel: once unsharded, and once on each device's shards.

Written by verispmd. The test fails because the claim is wrong.
"""

import torch

CLAIM = "aten.mean.default([3] S(0)) -> P(avg) on mesh [2]"
FINDING = "the avg of the devices' results gives 0.25 for output 0, where 0.3333333333 is right"


def tensor(values, dtype=torch.float64):
    return torch.tensor(values, dtype=dtype)


def assert_equal(actual, expected):
    torch.testing.assert_close(actual, expected, rtol=1e-12, atol=1e-12, check_dtype=False)


def kernel(*args, **kwargs):
    result = torch.ops.aten.mean.default(*args, **kwargs)
    return result[0] if isinstance(result, list) and len(result) == 1 else result


def unsharded():
    return kernel(tensor([1.0, 0.0, 0.0]))


def on_each_device():
    return [
        kernel(tensor([1.0, 0.0])),  # device (0,)
        kernel(tensor([0.0])),  # device (1,)
    ]


def test_mean():
    expected = unsharded()
    devices = on_each_device()
    # Output 0 is claimed to be P(avg).
    assert_equal(torch.stack([devices[0], devices[1]]).sum(0) / 2, expected)
