import pytest

from verispmd.semantics import registry


@pytest.fixture(autouse=True)
def own_ops(monkeypatch):
    """The ops that a test defines are gone after it."""
    registry.defined_ops()
    for name in ("_ops", "_user_ops", "_derived", "_targets"):
        monkeypatch.setattr(registry, name, getattr(registry, name).copy())
