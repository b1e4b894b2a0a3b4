"""Proves SPMD sharding rules correct, for every tensor size and mesh size.

Each name is imported when it is first used, so importing the package costs nothing.
"""

from __future__ import annotations

import importlib

from verispmd.core.version import VERSION

TYPE_CHECKING = False  # importing typing would double the cost of importing this package
if TYPE_CHECKING:
    from verispmd.api import audit as audit
    from verispmd.api import check as check
    from verispmd.api import discover as discover
    from verispmd.api import exit_status as exit_status
    from verispmd.api import format_result as format_result
    from verispmd.api import infer as infer
    from verispmd.api import prove as prove
    from verispmd.api import recheck as recheck
    from verispmd.api import write_proofs as write_proofs
    from verispmd.api import write_report as write_report
    from verispmd.api import write_tests as write_tests
    from verispmd.calls.bounds import Bounds as Bounds
    from verispmd.core.claim import Claim as Claim
    from verispmd.core.errors import InputError as InputError
    from verispmd.core.layout import Layout as Layout
    from verispmd.core.result import Result as Result
    from verispmd.cross_checking import cross_check as cross_check
    from verispmd.discovery.cost import CostModel as CostModel
    from verispmd.programs.declaration import plan as plan
    from verispmd.programs.declaration import program as program
    from verispmd.rules.compatibility import compatibility_rule as compatibility_rule
    from verispmd.rules.resolution.factor_rule import factor_rule as factor_rule
    from verispmd.rules.resolution.factors import Factors as Factors
    from verispmd.rules.rule import TensorSpec as TensorSpec
    from verispmd.rules.rule import rule as rule
    from verispmd.rules.tables import strategy_table as strategy_table
    from verispmd.semantics import dsl as dsl
    from verispmd.semantics.registry import load_ops as load_ops
    from verispmd.semantics.registry import op as op
    from verispmd.semantics.tensor import Tensor as Tensor
    from verispmd.semantics.tracing.torch_op import torch_op as torch_op

_NAMES = {
    "api": "audit check discover exit_status format_result infer prove recheck "
    "write_proofs write_report write_tests",
    "core.claim": "Claim",
    "core.errors": "InputError",
    "core.layout": "Layout",
    "core.result": "Result",
    "cross_checking": "cross_check",
    "calls.bounds": "Bounds",
    "programs.declaration": "plan program",
    "rules.compatibility": "compatibility_rule",
    "discovery.cost": "CostModel",
    "rules.resolution.factor_rule": "factor_rule",
    "rules.resolution.factors": "Factors",
    "rules.rule": "TensorSpec rule",
    "rules.tables": "strategy_table",
    "semantics": "dsl",
    "semantics.registry": "load_ops op",
    "semantics.tensor": "Tensor",
    "semantics.tracing.torch_op": "torch_op",
}
_HOMES = {name: f"verispmd.{module}" for module, names in _NAMES.items() for name in names.split()}
__all__ = sorted(_HOMES)
__version__ = VERSION


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'verispmd' has no attribute {name!r}")
    home = importlib.import_module(_HOMES[name])
    value = getattr(home, name, None) or importlib.import_module(f"{home.__name__}.{name}")
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
