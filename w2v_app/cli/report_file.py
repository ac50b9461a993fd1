"""`--report FILE`: where a command's HTML report goes."""

from collections.abc import Iterable
from pathlib import Path

import click

from w2v_core import InputError
from w2v_core.files.destination import Destination, Kind

MARK = b'<meta name="generator" content="Word Vector Lab">'  # in report.html's head

report_flag = click.option(
    "--report", type=Path, metavar="FILE", help="Also write the report, an .html file."
)


def report_file(path: Path | None, inputs: Iterable[Path], force: bool) -> Destination | None:
    """Call it before the slow work: it refuses what it cannot write."""
    if path is None:
        return None
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is an HTML file. End {path} in .html.")
    kind = Kind("a Word Vector Lab report", _is_report)
    return Destination(path, kind, inputs=tuple(inputs), force=force)


def _is_report(path: Path) -> bool:
    with open(path, "rb") as stream:
        return MARK in stream.read(200)
