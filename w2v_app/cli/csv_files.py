"""`--csv FILE`: a command's tables, saved as the app's CSV buttons save them."""

import codecs
import csv
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import EllipsisType
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.flags import force_flag, together
from w2v_core import InputError
from w2v_core.errors import counted
from w2v_core.files.destination import Destination, Kind
from w2v_core.io.spreadsheet import table_to_csv

Header = Sequence[str | EllipsisType]  # A last `...` stands for columns that depend on the run.
Table = Mapping[str, Any]  # each column's name, and its values

csv_flag = click.option(
    "--csv", "csv_path", type=Path, metavar="FILE", help="Save the table as CSV, unrounded."
)
csv_flags = together(csv_flag, force_flag)  # for a command that writes no other file


class CsvFiles:
    """Where a command's tables go. Make it before the slow work: it refuses what it cannot write.

    FILE gets the main table. Each of the others goes beside it as FILE-<name>.csv, so `out.csv`
    has `out-sentences.csv`. Every file that is saved is named on standard error. With no `path`,
    nothing is checked or saved.

        files = CsvFiles(csv_path, ["word", "p", ...], {"sentences": ["word", "text"]}, force=force)
        files.save({"word": words, "p": p, "effect": effects}, {"sentences": sentences})

    The headers tell an earlier result, which alone is replaced unasked. `inputs` never are.
    """

    def __init__(
        self,
        path: Path | None,
        header: Header,
        others: Mapping[str, Header] | None = None,
        *,
        inputs: Iterable[Path] = (),
        force: bool = False,
    ) -> None:
        self._destinations: dict[str, Destination] = {}
        if path is None:
            return
        if path.suffix.lower() != ".csv":
            raise InputError(
                f"--csv writes a CSV file, and was given {path}. End the name in .csv."
            )
        inputs = tuple(inputs)
        for name, columns in {"": header, **(others or {})}.items():
            file = path.with_stem(f"{path.stem}-{name}") if name else path
            kind = Kind("CSV with this table's columns", partial(_is_earlier_table, columns))
            self._destinations[name] = Destination(file, kind, inputs=inputs, force=force)

    def __bool__(self) -> bool:
        """Whether --csv was given."""
        return bool(self._destinations)

    def save(self, table: Table, others: Mapping[str, Table] | None = None) -> None:
        """Write the main table and the others. One with no rows still replaces an earlier one."""
        tables = {"": table, **(others or {})}
        for name, destination in self._destinations.items():
            destination.write(table_to_csv(tables[name]))
            rows = len(next(iter(tables[name].values())))
            output.note(f"Wrote {destination.path}: {counted(rows, 'row')}.")


def _is_earlier_table(header: Header, file: Path) -> bool:
    """It has this header as we write it, and under it only quoted text and numbers, in full rows.

    A table that a spreadsheet has saved again, perhaps with someone's notes, is quoted otherwise.
    """
    known = [name for name in header if isinstance(name, str)]
    with open(file, "rb") as stream:
        if stream.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            return False
        rows = csv.reader(codecs.iterdecode(stream, "utf-8"), quoting=csv.QUOTE_NONNUMERIC)
        try:
            found = next(rows, [])
            is_ours = (found[: len(known)] if ... in header else found) == known
            return is_ours and all(len(row) == len(found) for row in rows)
        except (ValueError, csv.Error):
            return False
