"""Seeds for the proofs. `BANK_SEEDS=1000 pytest tests/problem_bank` runs them in full."""

import os

from problem_bank.generate import pose, sample_instance
from problem_bank.registry import Bank

SEEDS = int(os.environ.get("BANK_SEEDS", "9"))


def difficulties(kind):
    """Every level, with the default settings and with each other value of each setting."""
    others = [f" {name}={value}" for name, values in kind.settings.items() for value in values[1:]]
    return [level + setting for setting in ["", *others] for level in kind.levels]


def instances(name, seeds=SEEDS):
    """Yield (spec, problem) for a kind's named problems, then for seeds at each difficulty."""
    kind = Bank()[name]
    requests = difficulties(kind)
    for spec in kind.named().values():
        yield spec, pose(kind, spec)
    for seed in range(max(seeds, len(requests))):
        spec = sample_instance(kind, seed, requests[seed % len(requests)])
        yield spec, pose(kind, spec)
