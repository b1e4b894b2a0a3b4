import verispmd
from verispmd import Layout
from verispmd.calls.bounds import Bounds
from verispmd.discovery.advice import free_strategy
from verispmd.proving import prove_rule
from verispmd.run.inputs import read_inputs


def claim(line):
    (entry,) = read_inputs([line])
    return entry.claim


def test_a_rule_that_gathers_everything_is_proved_with_advice():
    @verispmd.rule("softmax")
    def timid(x, axis=-1):
        whole = Layout(dims_mapping=[-1] * x.ndim)
        return [whole], [whole]

    result = prove_rule(timid, Bounds(max_rank=2), jobs=1)
    assert (result.verdict, result.status) == ("proved", 0)
    assert any("S(0) -> S(0) is proved and needs no communication" in text for text in result.advice)


def test_a_replicated_input_is_sliced_for_free():
    gathered = claim("matmul([4,6] R, [6,8] R) -> R on 2")
    strategy = free_strategy(claim("matmul([4,6] S(1), [6,8] R) -> R on 2"), gathered)
    assert strategy.equation == "S(1), S(0) -> P(sum)"
    assert free_strategy(claim("matmul([4,6] S(0), [6,8] S(1)) -> R on 2"), gathered) is None
    assert free_strategy(gathered, gathered) is None


def test_advice_assumes_no_more_than_the_rule_does():
    given = claim("mean([6] S(0)) -> R on 2")
    assert free_strategy(given, claim("mean([6] R) -> R on 2")) is None
    assert free_strategy(given, claim("mean([6] R) -> R on 2 if even")).equation == "S(0) -> P(avg)"
