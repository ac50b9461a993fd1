"""How long a test takes once the evidence is gathered, at worst: when its p needs every shuffle."""

from collections.abc import Sequence
from math import comb

from w2v_core.associations.evidence import Evidence
from w2v_core.associations.weat import MOST_EXACT
from w2v_core.compare.units import MOST_UNITS
from w2v_core.compare.uses import MOST_USES
from w2v_core.models.cost import Cost, total
from w2v_core.significance import AT_ONCE, MOST_SHUFFLES

SECONDS_PER_SHUFFLED = 1.5e-8  # one word or unit, in one shuffle
SECONDS_PER_USE = 1.2e-6  # in 100 dimensions
SECONDS_PER_RUN = 5e-5  # of one measure


def weat_cost(evidence: Evidence, x: Sequence[str], y: Sequence[str]) -> Cost:
    n = len(x) + len(y)
    dealing = min(comb(n, len(x)), MOST_EXACT) * n * SECONDS_PER_SHUFFLED
    runs = len(evidence.runs) * SECONDS_PER_RUN * (2 + n / 10)
    return total(Cost(seconds=dealing + runs, memory=16 * AT_ONCE * n), _groups(evidence, [*x, *y]))


def places_cost(evidence: Evidence, words: Sequence[str]) -> Cost:
    each = [_groups(evidence, [word]) for word in words]
    seconds = len(words) * len(evidence.runs) * SECONDS_PER_RUN + total(*each)["seconds"]
    return Cost(seconds=seconds, memory=max((cost["memory"] for cost in each), default=0))


def _groups(evidence: Evidence, words: Sequence[str]) -> Cost:
    """One test of whether the groups differ."""
    sample, vectors = evidence.sample, evidence.vectors
    if sample is None:
        return Cost(seconds=0, memory=0)
    uses = [min(vectors.count(word) or 0, MOST_USES) for word in words if word in vectors]
    units, groups = min(len(sample.side_of), MOST_UNITS), len(sample.names)
    shuffled = MOST_SHUFFLES * units * (1 + groups * (0.3 + len(words) / 200))
    scoring = sum(uses) * SECONDS_PER_USE * (0.5 + vectors.dim / 200)
    cells = 4 * len(sample.side_of) * len(words) + 6 * AT_ONCE * max(units, len(words))
    return Cost(
        seconds=scoring + shuffled * SECONDS_PER_SHUFFLED,
        memory=8 * (cells + 2 * max(uses, default=0) * vectors.dim),
    )
