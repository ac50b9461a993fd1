"""What commands print. Results go to standard output; notes and progress go to standard error.

A user's words are always shown, and never taken for markup or for a terminal's control codes.
"""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import regex
from rich.cells import cell_len
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

# What a terminal would obey and not show: controls, line separators and changes of direction.
_OBEYED = regex.compile(r"[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]")
WIDEST_PADDING = 40  # One very long word does not push every other row's numbers away.
LOG_SECONDS = 10  # between two lines of progress, where there is no terminal


def _visible(text: object) -> str:
    r"""Text with its control characters spelled out, as in \x1b."""
    return _OBEYED.sub(lambda found: ascii(found[0])[1:-1], str(text))


def note(*messages: str) -> None:
    """Tell whoever is watching. The work goes on even if no one can be told."""
    with suppress(OSError):
        for message in messages:
            print(*map(_visible, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def lines(*results: str) -> None:
    print(*map(_visible, results), sep="\n", flush=True)


def as_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False), flush=True)


def table(rows: Iterable[Sequence[object]], align: str) -> None:
    """Columns that line up; `align` has a < or > for each. No cell is ever wrapped or cut."""
    cells = [[_visible(cell) for cell in row] for row in rows]
    widths = [
        min(max(map(cell_len, column)), WIDEST_PADDING) for column in zip(*cells, strict=True)
    ]
    for row in cells:
        print("  ".join(map(_padded, row, widths, align)).rstrip(" "))
    sys.stdout.flush()


def _padded(cell: str, width: int, side: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if side == "<" else gap + cell


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """A bar in a terminal, or a line now and then in a log. Gives `report(fraction, detail)`."""
    console = Console(stderr=True)
    if not console.is_interactive:
        yield _logger(title)
        return
    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(compact=True),
        TextColumn("{task.fields[detail]}", markup=False),
    )
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(_visible(title), total=None, detail="")

        def report(fraction: float, detail: str = "") -> None:
            bar.update(task, total=1, completed=fraction, detail=_visible(detail))

        yield report


def _logger(title: str) -> Callable[..., None]:
    last = time.monotonic()

    def report(fraction: float, detail: str = "") -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_SECONDS:
            last = time.monotonic()
            note(f"{title}: {fraction:.0%} {detail}".rstrip())

    return report
