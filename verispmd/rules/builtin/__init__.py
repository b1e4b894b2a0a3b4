"""The built-in library: a forward, a reverse and a gradient rule for each of verispmd's own ops."""

from verispmd.rules.builtin import layers, pointwise, products, reductions, shapes
from verispmd.rules.builtin.catalog import builtin_rules

__all__ = ["builtin_rules", "layers", "pointwise", "products", "reductions", "shapes"]
