"""The laws that the prover applies, each stated for unknown entries `f` and `g`. `evidence` proves them."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator

from verispmd.core import terms as t
from verispmd.core.terms import ONE, ZERO, Term
from verispmd.kernel.facts import WITNESS, Fact, Law, N

Entry = Callable[[Term], Term]
_FIXED, _OTHER, _NEXT, _INDEX = t.var("m"), t.var("a"), t.var("next"), t.var("k")
_SIZE, _PARTS, _DEVICE = t.var("size"), t.var("parts"), t.var("device")


def _unknown(name: str, sort: t.Sort = "Real") -> Callable[..., Term]:
    return lambda *index: t.read(name, index, sort)


f, g, offset, length = _unknown("f"), _unknown("g"), _unknown("offset", "Int"), _unknown("length", "Int")


def _over(kind: str, size: Term, entry: Entry) -> Term:
    index = t.fresh_index()
    return t.fold(kind, index, size, entry(index))


def _regrouping_laws(kind: str, join: Callable[[Term, Term], Term], neutral: Term | None) -> Iterator[Law]:
    """What all folds share. Without a `neutral` entry, a fold needs at least one."""
    f, g = (_unknown(name, "Bool" if kind in t.BOOLEAN_FOLDS else "Real") for name in "fg")

    def over(size: Term, entry: Entry) -> Term:
        return _over(kind, size, entry)

    def columns(rows: Term, count: Term) -> Term:
        return over(count, lambda j: over(rows, lambda i: f(i, j)))

    def for_sizes(*sizes: Term) -> Term:
        return t.and_(
            *(
                t.le(ZERO if neutral is not None else ONE, size)
                for size in sizes
                if neutral is None or size is not N
            )
        )

    yield Law(
        f"{kind}-distributes",
        f"The {kind} of two entries joined is their two {kind}s joined.",
        t.implies(for_sizes(N), t.eq(over(N, lambda i: join(f(i), g(i))), join(over(N, f), over(N, g)))),
    )
    differing = t.and_(t.within(WITNESS, N), t.not_(t.eq(f(WITNESS), g(WITNESS))))
    yield Law(
        f"{kind}-congruence",
        f"Two {kind}s of one length are equal unless some two entries differ.",
        t.implies(for_sizes(N), t.or_(t.eq(over(N, f), over(N, g)), differing)),
    )
    least, first = (ONE, over(N, lambda j: f(ZERO, j))) if neutral is None else (ZERO, neutral)
    fewest_rows = Law(
        f"{kind}-of-shortest-{kind}s",
        "A step towards Fubini.",
        t.implies(t.and_(t.eq(_FIXED, least), for_sizes(N)), t.eq(columns(_FIXED, N), first)),
    )
    one_more_row = Law(
        f"{kind}-of-longer-{kind}s",
        "A step towards Fubini.",
        t.implies(
            t.and_(for_sizes(_FIXED, N), t.eq(_OTHER, t.add(_FIXED, ONE))),
            t.eq(columns(_OTHER, N), join(columns(_FIXED, N), over(N, lambda j: f(_FIXED, j)))),
        ),
    )
    yield from (fewest_rows, one_more_row)
    yield Law(
        f"{kind}-fubini",
        f"Two nested {kind}s may be swapped.",
        t.implies(
            for_sizes(_INDEX, N), t.eq(over(N, lambda i: over(_INDEX, lambda j: f(i, j))), columns(N, _INDEX))
        ),
        [
            fewest_rows.instance({N: _INDEX, _FIXED: _NEXT if neutral is None else N}),
            one_more_row.instance({N: _INDEX, _FIXED: N, _OTHER: _NEXT}),
        ],
    )
    range_split = Law(
        f"{kind}-range-split",
        f"A {kind} may be cut in two at any index.",
        t.implies(
            for_sizes(_FIXED, N),
            t.eq(over(t.add(_FIXED, N), f), join(over(_FIXED, f), over(N, lambda j: f(t.add(_FIXED, j))))),
        ),
    )
    yield range_split
    from_zero = Law(
        f"{kind}-from-zero",
        "A step towards the first row or chunk.",
        t.implies(
            t.and_(t.eq(_FIXED, ZERO), for_sizes(N)), t.eq(over(N, lambda j: f(t.add(_FIXED, j))), over(N, f))
        ),
    )
    yield from [from_zero] if neutral is None else []

    def appended(start: Term, count: Term) -> list[Fact]:
        return [
            law.instance({_FIXED: start, N: count})
            for law in (range_split, from_zero)[: 1 + (neutral is None)]
        ]

    rows = over(N, lambda i: over(_FIXED, lambda j: f(t.add(t.mul(i, _FIXED), j))))
    yield Law(
        f"{kind}-flatten",
        f"A {kind} over the entries of n rows of m is the {kind} of each row's {kind}.",
        t.implies(for_sizes(_FIXED, N), t.eq(over(t.mul(N, _FIXED), f), rows)),
        appended(t.mul(N, _FIXED), _FIXED),
    )
    chunks = over(N, lambda d: over(length(d), lambda j: f(t.add(offset(d), j))))
    filled = Fact(t.and_(t.le(ONE, length(N)), t.le(N, offset(N))), remark="no chunk is empty")
    yield Law(
        f"{kind}-partition",
        f"The {kind} over consecutive chunks of each chunk's {kind} is the {kind} of all.",
        t.implies(for_sizes(N), t.eq(chunks, over(offset(N), f))),
        [*_consecutive(), *appended(offset(N), length(N)), *[filled] * (neutral is None)],
    )


def _consecutive() -> list[Fact]:
    """What the laws on partitions assume of `offset` and `length`, which `chunks-consecutive` provides."""
    adjacent = t.eq(offset(t.add(N, ONE)), t.add(offset(N), length(N)))
    natural = t.and_(t.le(ZERO, offset(N)), t.le(ZERO, length(N)))
    return [Fact(t.and_(t.eq(offset(ZERO), ZERO), adjacent, natural), ("chunks-consecutive",))]


def _sum_laws() -> Iterator[Law]:
    c, total = t.var("c", "Real"), _over("sum", N, f)
    yield from _regrouping_laws("sum", t.add, ZERO)
    yield Law(
        "sum-scales",
        "A factor that does not vary moves out of a sum.",
        t.eq(_over("sum", N, lambda i: t.mul(c, f(i))), t.mul(c, total)),
    )
    yield Law(
        "sum-constant",
        "The sum of n equal entries is n times one.",
        t.eq(_over("sum", N, lambda _: c), t.mul(N, c)),
    )
    natural = _over("all", N, lambda i: t.le(ZERO, f(i)))
    yield Law(
        "sum-sign",
        "A sum of entries that are not negative is at least 0, and at least each entry.",
        t.implies(natural, t.and_(t.le(ZERO, total), t.implies(t.within(_INDEX, N), t.le(f(_INDEX), total)))),
    )
    yield Law(
        "sum-one-point",
        "A sum in which all entries but one are 0 is that entry.",
        t.eq(
            _over("sum", N, lambda i: t.ite(t.eq(i, _INDEX), f(i), ZERO)),
            t.ite(t.within(_INDEX, N), f(_INDEX), ZERO),
        ),
    )
    for name, word, order in (
        ("sum-bounds", "at most", t.le),
        ("sum-bounds-above", "at least", lambda a, b: t.le(b, a)),
    ):
        some = t.and_(t.within(WITNESS, N), order(t.mul(N, f(WITNESS)), total))
        empty = t.implies(t.eq(N, ZERO), t.eq(total, ZERO))
        yield Law(name, f"Some entry is {word} the average.", t.and_(empty, t.implies(t.lt(ZERO, N), some)))


def _product_laws() -> Iterator[Law]:
    yield from _regrouping_laws("prod", t.mul, ONE)
    product = _over("prod", N, f)
    exp, total = _unknown("exp"), _over("sum", N, f)
    of_exp = t.and_(t.eq(exp(t.const(0.0)), ONE), t.eq(exp(t.add(total, f(N))), t.mul(exp(total), exp(f(N)))))
    yield Law(
        "prod-of-exp",
        "The product of exponentials is the exponential of the sum.",
        t.eq(_over("prod", N, lambda i: exp(f(i))), exp(total)),
        [Fact(of_exp, remark="exp(0) = 1 and exp(a + b) = exp(a) exp(b)")],
    )
    has_zero, all_ones = (
        _over("any", N, lambda i: t.eq(f(i), ZERO)),
        _over("all", N, lambda i: t.eq(f(i), ONE)),
    )
    yield Law(
        "prod-constant",
        "A product is 0 just when some entry is, and 1 when all are.",
        t.and_(t.eq(t.eq(product, ZERO), has_zero), t.implies(all_ones, t.eq(product, ONE))),
    )


def _choice_laws() -> Iterator[Law]:
    """From the bounds, which are attained, Z3 finds such laws as exp(max x) = max(exp x)."""
    for kind, order in (("max", t.le), ("min", lambda a, b: t.le(b, a))):
        best = _over(kind, N, f)
        yield from _regrouping_laws(kind, t.maximum if kind == "max" else t.minimum, None)
        yield Law(
            f"{kind}-bounds",
            f"No entry beats the {kind}.",
            t.implies(t.within(_INDEX, N), order(f(_INDEX), best)),
        )
        attained = t.and_(t.within(WITNESS, N), t.eq(best, f(WITNESS)))
        yield Law(
            f"{kind}-attained",
            f"The {kind} of one or more entries is one of them.",
            t.implies(t.lt(ZERO, N), attained),
        )
    truth = _unknown("f", "Bool")
    for kind, sense in (("any", lambda a: a), ("all", t.not_)):
        yield from _regrouping_laws(kind, t.or_ if kind == "any" else t.and_, t.const(kind == "all"))
        decided, deciding = sense(_over(kind, N, truth)), "true" if kind == "any" else "false"
        yield Law(
            f"{kind}-bounds",
            f"One {deciding} entry makes `{kind}` {deciding}.",
            t.implies(t.and_(t.within(_INDEX, N), sense(truth(_INDEX))), decided),
        )
        yield Law(
            f"{kind}-attained",
            f"If `{kind}` is {deciding}, some entry is.",
            t.implies(decided, t.and_(t.within(WITNESS, N), sense(truth(WITNESS)))),
        )


def chunk_bounds(size: Term, parts: Term, device: Term, offset: Term, length: Term) -> Term:
    """What holds of any device's chunk, in linear arithmetic."""
    first = t.and_(t.eq(offset, t.ZERO), t.implies(t.le(t.ONE, size), t.le(t.ONE, length)))
    return t.and_(
        t.le(t.add(offset, length), size),
        t.implies(t.eq(device, t.ZERO), first),
        t.implies(t.eq(t.add(device, t.ONE), parts), t.eq(t.add(offset, length), size)),
    )


def chunk_formula(size: Term, parts: Term, device: Term) -> tuple[Term, Term]:
    """The offset and length of a chunk, as the layout defines them."""
    step = t.floordiv(t.add(size, t.sub(parts, t.ONE)), parts)
    offset = t.minimum(t.mul(device, step), size)
    return offset, t.minimum(step, t.sub(size, offset))


def _chunk_laws() -> Iterator[Law]:
    def chunk(device: Term) -> tuple[Term, Term]:
        return chunk_formula(_SIZE, _PARTS, device)

    legal = t.and_(t.le(ZERO, _SIZE), t.within(_DEVICE, _PARTS))
    start, count = chunk(_DEVICE)
    consecutive = t.and_(
        t.eq(chunk(ZERO)[0], ZERO),
        t.eq(chunk(t.add(_DEVICE, ONE))[0], t.add(start, count)),
        t.eq(chunk(_PARTS)[0], _SIZE),
        t.le(ZERO, start),
        t.le(ZERO, count),
    )
    yield Law(
        "chunks-consecutive",
        "Chunks of ceil(n/p) follow each other from 0 to n.",
        t.implies(legal, consecutive),
    )
    bounds = chunk_bounds(_SIZE, _PARTS, _DEVICE, start, count)
    yield Law(
        "chunk-bounds", "A chunk lies inside the dim, and the first is not empty.", t.implies(legal, bounds)
    )
    divisible = t.and_(legal, t.eq(_SIZE, t.mul(_PARTS, _FIXED)))
    even = t.and_(t.eq(start, t.mul(_DEVICE, _FIXED)), t.eq(count, _FIXED))
    yield Law(
        "chunks-even", "If n = p*m, chunk d starts at d*m and has m entries.", t.implies(divisible, even)
    )
    yield Law(
        "chunks-cover",
        "The lengths of the chunks add up.",
        t.eq(_over("sum", N, length), offset(N)),
        _consecutive(),
    )
    inside = t.and_(t.within(WITNESS, N), t.within(t.sub(_INDEX, offset(WITNESS)), length(WITNESS)))
    yield Law(
        "chunk-owner",
        "Every index lies in some chunk.",
        t.implies(t.within(_INDEX, offset(N)), inside),
        _consecutive(),
    )
    address = t.node("add", (t.mul(_OTHER, _FIXED), _INDEX), None, "Int")
    quotient, remainder = (t.node(op, (address, _FIXED), None, "Int") for op in ("floordiv", "mod"))
    moved = t.and_(
        t.eq(quotient, t.add(_OTHER, t.floordiv(_INDEX, _FIXED))), t.eq(remainder, t.mod(_INDEX, _FIXED))
    )
    yield Law(
        "index-division",
        "A multiple of the divisor moves out of // and %.",
        t.implies(t.lt(ZERO, _FIXED), moved),
    )
    kept = t.and_(t.eq(t.floordiv(_INDEX, _FIXED), ZERO), t.eq(t.mod(_INDEX, _FIXED), _INDEX))
    yield Law(
        "index-range",
        "An index below the divisor is its own remainder.",
        t.implies(t.within(_INDEX, _FIXED), kept),
    )


def _ring_law() -> Law:
    a, b, c = (t.var(name, "Real") for name in "abc")
    choice = t.var("choice", "Bool")

    def inverse(x: Term) -> Term:
        return t.div(ONE, x)

    def is_inverse(x: Term) -> Term:
        return t.eq(t.ite(t.eq(x, ZERO), inverse(x), t.sub(t.mul(x, inverse(x)), ONE)), ZERO)

    indicators = t.add(t.mul(t.to_real(choice), a), t.mul(t.to_real(t.not_(choice)), b))
    rules = t.and_(
        t.eq(t.mul(a, t.add(b, c)), t.add(t.mul(a, b), t.mul(a, c))),
        t.eq(t.ite(choice, a, b), indicators),
        t.eq(inverse(t.mul(a, b)), t.mul(inverse(a), inverse(b))),
    )
    meaning = [Fact(is_inverse(x), remark="the inverse of 0 is taken as 0") for x in (a, b, t.mul(a, b))]
    return Law("ring", "Products, choices and inverses multiply out.", rules, meaning)


def _floor_law() -> Law:
    x, y = t.var("x", "Real"), t.var("y", "Real")
    floors = [Fact(t.and_(t.le(k, z), t.lt(z, t.add(k, ONE)))) for k, z in ((_INDEX, x), (_FIXED, y))]
    statement = t.implies(t.le(x, y), t.le(_INDEX, _FIXED))
    return Law(
        "floor-rises", "If k is the floor of x and m that of y, x <= y gives k <= m.", statement, floors
    )


def laws() -> list[Law]:
    """In an order in which each uses only earlier ones."""
    return [_ring_law(), _floor_law(), *_chunk_laws(), *_sum_laws(), *_product_laws(), *_choice_laws()]


@functools.cache
def _by_name() -> dict[str, Law]:
    return {law.name: law for law in laws()}


def instance(name: str, *folds: Term, at: Term = ZERO) -> Fact:
    """A law as Z3 proved it, with these folds' entries for `f` and `g`. `at` is its index, or its witness."""
    return _by_name()[name].applied(dict(zip("fg", folds, strict=False)), {_INDEX: at, WITNESS: at})
