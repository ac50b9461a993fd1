"""Progress on standard error: a bar in a terminal, a line now and then in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from w2v_app.cli import output

LOG_SECONDS = 10


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """Gives `report(fraction, detail="")`. Until the first report the bar only pulses."""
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
        task = bar.add_task(output.shown(title), total=None, detail="")

        def report(fraction: float, detail: str = "") -> None:
            bar.update(task, total=1, completed=fraction, detail=output.shown(detail))

        yield report


def _logger(title: str) -> Callable[..., None]:
    last = time.monotonic()

    def report(fraction: float, detail: str = "") -> None:
        nonlocal last
        if time.monotonic() - last >= LOG_SECONDS:
            last = time.monotonic()
            output.note(f"{title}: {fraction:.0%} {detail}".rstrip())

    return report
