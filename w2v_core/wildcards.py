"""Patterns such as `immigra*`, in which a star stands for any letters."""

import fnmatch
import re
from collections.abc import Callable

STAR = "*"
_STAND_IN = "\ua66e"  # a letter that has no case and that no language uses


def normalized(typed: str, normalize: Callable[[str], str]) -> str:
    """A typed word as a text would have it, but with its stars, which reading drops."""
    if STAR not in typed:
        return normalize(typed)
    return normalize(typed.replace(STAR, _STAND_IN)).replace(_STAND_IN, STAR)


def fits(pattern: str) -> Callable[[str], object]:
    """A test of whether a word fits. Every sign but the star stands for itself."""
    return re.compile(fnmatch.translate(re.sub(r"[?\[]", r"[\g<0>]", pattern))).match
