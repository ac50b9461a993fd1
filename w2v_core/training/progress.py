"""What a progress callback is told. It may raise `Stop` to end the run."""

from collections.abc import Callable
from dataclasses import dataclass

from w2v_core.vectors import Vectors


@dataclass(frozen=True, kw_only=True)
class Progress:
    fraction: float  # of the whole run, 0 to 1
    epoch: int  # the one under way, from 0
    seconds: float
    curve: tuple[tuple[float, float], ...]  # (epochs done, mean loss since the point before)
    vectors: Callable[[], Vectors]  # a copy of the vectors as they are when it is called


OnProgress = Callable[[Progress], object]
