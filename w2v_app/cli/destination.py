"""What the commands that write a file share. `Destination` holds the rule on replacing one."""

from pathlib import Path

import click

from w2v_core.files.destination import Kind

REPORT_MARK = b'<meta name="generator" content="Word Vector Lab">'  # in report.html's head

force_flag = click.option(
    "--force", is_flag=True, help="Replace a file that is not an earlier result in this format."
)


def is_model_path(path: Path) -> bool:
    return path.suffix.lower() == ".w2v"


def _is_report(path: Path) -> bool:
    with open(path, "rb") as stream:
        return REPORT_MARK in stream.read(200)


REPORT = Kind("a Word Vector Lab report", _is_report)
