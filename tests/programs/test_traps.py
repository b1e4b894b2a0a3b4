import pytest

from tests.programs.test_verdicts import results

pytestmark = pytest.mark.xdist_group("traps")


def test_only_a_proof_that_assumes_nothing_is_complete():
    scopes = {name: result.scope for name, result in results("traps").items() if name.startswith("good")}
    assert scopes == {name: "sampled" if "_sampled_" in name else "complete" for name in scopes}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("bad_batch_norm_keeps_no_statistics", "the argument mean"),
        ("bad_makes_its_own_group_alone", "calls new_group([2, 3])"),
        ("bad_receives_into_what_it_sends", "is written by recv"),
        ("good_sampled_backend", "get_backend at"),
        ("good_sampled_counts_its_calls", "keeps something in CALLS"),
        ("good_sampled_distribution_is_returned", "not the Categorical"),
        ("good_sampled_view_is_never_run", "no run shows that they fit the view at"),
        ("good_sampled_broadcast_is_never_run", "no run shows that they fit the collective at"),
        ("good_sampled_long_branch_is_never_run", "no run shows that they fit the collective at"),
        ("good_sampled_module_keeps_a_flag", "keeps something in model.synced"),
        ("unknown_asks_the_launcher", "WORLD_SIZE"),
        ("unknown_broadcasts_a_transpose_into_rows", "lie differently in memory"),
        ("unknown_dtensor_of_uneven_shards_has_no_shape", "shape as a DTensor"),
        ("unknown_has_other_keys", "the keys ['mean']"),
        ("unknown_size_in_a_table", "looks up a size"),
        ("unknown_view_too_large_to_run", "view size is not compatible"),
    ],
)
def test_a_verdict_names_the_trap(name, said):
    assert said in results("traps")[name].message
