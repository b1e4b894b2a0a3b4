"""The label_smooth rule that Paddle merged, and its repair. `verispmd prove` refutes the first.

Without a prior, the kernel divides epsilon by the number of classes that it sees. If they are sharded, that
is the local count: label_smooth.jsonl shows 0.95 where 0.925 is right.
"""

import verispmd
from verispmd import Layout


def follow_the_label(mapping, prior):
    label = Layout(dims_mapping=mapping)
    if prior is None:
        return [label], [label]
    return [label, Layout(dims_mapping=[-1] * (len(prior.shape) - 1) + mapping[-1:])], [label]


@verispmd.rule("paddle.label_smooth")
def merged(label, prior, epsilon):
    return follow_the_label(list(label.dims_mapping), prior)


@verispmd.rule("paddle.label_smooth")
def mended(label, prior, epsilon):
    mapping = list(label.dims_mapping)
    if prior is None:
        mapping[-1] = -1
    return follow_the_label(mapping, prior)
