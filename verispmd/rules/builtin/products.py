"""Rules of matrix products and the layers made of them."""

from verispmd.rules.builtin.catalog import builtin
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.notation import broadcast_dims, notation


def _product(x: Shaped, y: Shaped, trans_x: bool, trans_y: bool) -> list[list[str]]:
    """The dims of both operands and of the result. A vector has only the contracted one."""
    x_batch, y_batch, batch = broadcast_dims(x.shape[:-2], y.shape[:-2])
    rows, columns = ["m"] if x.ndim > 1 else [], ["n"] if y.ndim > 1 else []
    left = ["k", *rows] if trans_x else [*rows, "k"]
    right = [*columns, "k"] if trans_y else ["k", *columns]
    return [x_batch + left, y_batch + right, batch + rows + columns]


@builtin("matmul")
def matmul(x: Shaped, y: Shaped, trans_x: bool = False, trans_y: bool = False) -> Factors:
    a, b, out = _product(x, y, trans_x, trans_y)
    return Factors(notation([a, b], [out]), linear=[0, 1])


@builtin("matmul_grad")
def matmul_grad(
    x: Shaped, y: Shaped, out_grad: Shaped, trans_x: bool = False, trans_y: bool = False
) -> Factors:
    a, b, out = _product(x, y, trans_x, trans_y)
    return Factors(notation([a, b, out], [a, b]), linear={0: [1], 1: [0], (0, 1): [0, 1], 2: [0, 1]})


@builtin("linear")
def linear(x: Shaped, weight: Shaped, bias: Shaped | None = None) -> Factors:
    return Factors(
        "... k, k n, n -> ... n",
        replicated="k",
        also=["S(-1), S(0), P(sum) -> P(sum)"],  # or every device would add the whole bias
        linear=[(0, 2), (1, 2)] if bias else [0, 1],
        affine=[0, 1, 2],
        increasing=[2],
    )


@builtin("linear_grad")
def linear_grad(x: Shaped, weight: Shaped, bias: Shaped | None, out_grad: Shaped) -> Factors:
    return Factors(
        f"... k, k n, n, ... n -> ... k, k n, {'n' if bias else None}",
        replicated="k",
        also=["S(-1), S(0), R, R -> S(-1), S(0), R"],  # the bias's gradient is no sum over k
        linear={0: [1], 1: [0], (0, 1): [0, 1], 3: [0, 1, 2]},
        unread=[2],
    )


def _whole_in_attention(causal: bool) -> str:
    """The softmax runs over s and is scaled by the size of e. A causal mask counts positions from 0."""
    return "s e l" if causal else "s e"


@builtin("attention")
def attention(query: Shaped, key: Shaped, value: Shaped, causal: bool = False) -> Factors:
    return Factors("... l e, ... s e, ... s f -> ... l f", replicated=_whole_in_attention(causal), linear=[2])


@builtin("attention_grad")
def attention_grad(
    query: Shaped, key: Shaped, value: Shaped, out_grad: Shaped, causal: bool = False
) -> Factors:
    return Factors(
        "... l e, ... s e, ... s f, ... l f -> ... l e, ... s e, ... s f",
        replicated=_whole_in_attention(causal),
        linear={2: [0, 1], 3: [0, 1, 2]},
    )
