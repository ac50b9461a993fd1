"""The core's two exceptions, and the formatting of text, lists and sizes in its messages."""

from collections.abc import Callable, Sequence
from typing import Any


class InputError(ValueError):
    """A mistake that the user can mend. The message names the cause and the remedy."""


class Stop(Exception):
    """Raised by a progress callback to end the work that is reporting to it."""


def quoted(text: str | bytes) -> str:
    """A piece of a file, short and printable, in quotes."""
    if isinstance(text, bytes):
        text = text[:200].decode(errors="backslashreplace")
    printable = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:40])
    return f"“{printable}{'…' * (len(text) > 40)}”"


def listed(items: Sequence[Any], most: int = 3, show: Callable[[Any], str] = quoted) -> str:
    """The first few of some items, and how many more there are."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(show, items[:most])) + more


def counted(number: float, noun: str) -> str:
    """A number with its noun: "1 pair", "1,200 pairs"."""
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"


def byte_size(size: float, figures: int = 3) -> str:
    """64 bytes, 23.5 MB, 7.2 GB."""
    return scaled(size, ("bytes", "kB", "MB", "GB", "TB"), figures)


def scaled(number: float, units: Sequence[str], figures: int = 3) -> str:
    """A number in the largest of some units, each a thousand times the last, that it fills."""
    rounded = float(f"{number:.{figures}g}")
    power = min((len(f"{rounded:.0f}") - 1) // 3, len(units) - 1)
    return f"{rounded / 1000**power:g} {units[power]}"
