"""`w2v convert`."""

from pathlib import Path

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command
from w2v_app.cli.destination import check_destination, is_model_path, protect_text
from w2v_app.cli.vector_flags import VECTORS_HELP, open_source, vector_flags
from w2v_app.wording import counted
from w2v_core.errors import InputError
from w2v_core.formats.projector import files_beside
from w2v_core.formats.save import (
    FORMATS,
    export_notes,
    files_for,
    format_of,
    save_vectors,
    with_underscores,
)


@click.command(cls=Command, epilog=VECTORS_HELP)
@vector_flags
@click.argument("out", type=Path)
@click.option(
    "--format", type=click.Choice(list(FORMATS)), help="By default, the ending of OUT picks it."
)
@click.option(
    "--underscores",
    is_flag=True,
    help="Write _ for what the format cannot hold in a word, such as a space.",
)
def convert(
    source: str, first: int | None, out: Path, format: str | None, underscores: bool
) -> None:
    """Write vectors in another format.

    OUT ends in .txt or .vec (word2vec text), .bin (word2vec binary), .csv, or .tsv or .zip (the
    Embedding Projector's two files). A final .gz compresses.
    """
    if is_model_path(out):
        raise InputError(
            "A .w2v file holds a whole model, and only w2v train makes one. "
            "End OUT in .txt, .vec, .bin, .csv, .tsv or .zip."
        )
    format = format or format_of(out)
    _check_out(out, format, Path(source))
    vectors = opened = open_source(source, first).vectors
    if underscores:
        vectors = with_underscores(opened, format)
    with bars.progress("Writing"):
        written = save_vectors(vectors, out, format)
    output.note(*vectors.notes[len(opened.notes) :], *export_notes(vectors, format))
    output.lines(
        f"Wrote {' and '.join(map(str, written))}: {counted(len(vectors), 'word')} "
        f"× {vectors.dim}, {FORMATS[format].title}."
    )


def _check_out(out: Path, format: str, source: Path) -> None:
    inputs = files_beside(source) or ([source] if source.exists() else [])
    files = files_for(out, format)
    if out not in files and not out.is_dir():  # the Projector's folder, which is still to be made
        check_destination(out, inputs)
        return
    for file in files:
        check_destination(file, inputs)
        protect_text(file, [])
