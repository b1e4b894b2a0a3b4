import pytest

from tests.solver.campaign import campaign
from verispmd.solver.prover import by_axis, geometry, sums


def test_nothing_proved_of_random_ops_is_broken_by_running_it():
    counts, false_proofs = campaign(600)
    assert not false_proofs
    assert counts["proved and run"] > 80


@pytest.fixture
def sabotage(monkeypatch):
    """What was remembered under a broken law must not outlive the test, nor hide it."""
    memories = (sums.normal_form, geometry.facts_about, by_axis._one_axis)
    for memory in memories:
        memory.cache_clear()
    yield monkeypatch
    for memory in memories:
        memory.cache_clear()


def test_it_notices_when_a_constant_is_summed_only_once(sabotage):
    sound = sums.Normalizer._monomial_sum

    def broken(self, index, size, atoms, axis):
        return sound(self, index, size, atoms, axis) if atoms else {(): 1}

    sabotage.setattr(sums.Normalizer, "_monomial_sum", broken)
    assert campaign(600, stop_at_first=True)[1]


def test_it_notices_when_no_chunk_is_taken_to_be_empty(sabotage):
    sound = geometry._cut
    sabotage.setattr(
        geometry, "_cut", lambda *cut: sound(*cut[:-1], "nonempty" if cut[-1] == "any" else cut[-1])
    )
    assert campaign(1500, stop_at_first=True)[1]
