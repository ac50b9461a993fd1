"""The two ways in which the core ends work early, and how its messages cite things."""

from collections.abc import Sequence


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


def listed(words: Sequence[str]) -> str:
    """The first few of some words, and how many more there are."""
    more = f" and {len(words) - 3:,} more" if len(words) > 3 else ""
    return ", ".join(map(quoted, words[:3])) + more


def megabytes(size: int) -> str:
    """A limit in bytes, to three figures: 23.5 MB."""
    return f"{float(f'{size / 1e6:.3g}'):,g} MB"
