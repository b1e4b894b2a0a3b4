"""A framework whose rules are plain functions over one placement per mesh axis."""

from verispmd.calls.bounds import Bounds
from verispmd.core.layout import Layout
from verispmd.core.result import Reproduction
from verispmd.verify.adapter import Adapter, Answer, Subject
from verispmd.verify.engine import Target, examined
from verispmd.verify.examination import Options


class Toy(Adapter):
    name, version, build = "toy", "1.0", "first build"
    partial_ops = ("sum", "max")

    def __init__(self, rules, **settings):
        """A rule takes the question, and returns each input's placements and each output's."""
        self.rules, self.settings = rules, settings

    def subjects(self, name=None):
        return [
            Subject(op, op, rule.__name__, **{"budget": 400, **self.settings})
            for op, rule in self.rules.items()
            if name in (None, op)
        ]

    def ask(self, subject, question):
        inputs, outputs = ([Layout(placements=p) for p in side] for side in self.rules[subject.op](question))
        return [Answer(question.with_layouts(inputs, outputs))]

    def reproduction(self, subject, question, found):
        return Reproduction(f"# {question.equation}")


def audit_rule(op, rule, *, may_crash=False, exhaustive=False, seed=0, **settings):
    framework = Toy({op: rule}, **settings)
    framework.may_crash = may_crash
    return findings_on(framework, Options(Bounds(exhaustive=exhaustive), seed=seed))


def findings_on(framework, options=None):
    """In this process, and past the cache."""
    options = (options or Options())._replace(every_fault=True)
    return examined(Target(framework, framework.subjects()[0]), options)


def along_axis(layout, axis):
    """Keeps the shards of other dims, and replicates everything else."""
    kept = [p if p.dim not in (None, axis) else "R" for p in layout.placements]
    return [kept], [kept]


def softmax_rule(question):
    x, axis = question.args
    return along_axis(x.layout, axis % max(len(x.shape), 1))


def forgets_negative_axis(question):
    x, axis = question.args
    return along_axis(x.layout, axis)
