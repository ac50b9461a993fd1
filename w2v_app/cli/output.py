"""Results go to standard output and all else to standard error. A user's text stays text."""

import json
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import regex
from rich.cells import cell_len

# What a terminal would obey and not show: controls, line separators and changes of direction.
_OBEYED = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")
WIDEST_PADDING = 40  # One very long word does not push every other row's numbers away.


def shown(text: object) -> str:
    r"""Text with its control characters spelled out, as in \x1b."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], str(text))


def note(*messages: str) -> None:
    """Tell whoever is watching. The work goes on even if no one can be told."""
    with suppress(OSError):
        for message in messages:
            print(*map(shown, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def error(message: str) -> None:
    note(f"Error: {message}")


def lines(*results: str) -> None:
    print(*map(shown, results), sep="\n", flush=True)


def as_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False), flush=True)


def table(rows: Iterable[Sequence[object]], align: str) -> None:
    """Columns that line up; `align` has a < or > for each. No cell is ever wrapped or cut."""
    cells = [[shown(cell) for cell in row] for row in rows]
    widths = [
        min(max(map(cell_len, column)), WIDEST_PADDING) for column in zip(*cells, strict=True)
    ]
    for row in cells:
        padded = map(_padded, row, widths, align)
        print("  ".join(padded).rstrip(" "))
    sys.stdout.flush()


def _padded(cell: str, width: int, side: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if side == "<" else gap + cell
