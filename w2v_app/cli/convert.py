"""`w2v convert`."""

from pathlib import Path

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command
from w2v_app.cli.destination import force_flag, is_model_path
from w2v_app.cli.vector_flags import VECTORS_HELP, open_source, vector_flags
from w2v_app.sources.vectors import files_of
from w2v_app.wording import counted, recorded
from w2v_core.errors import InputError
from w2v_core.files.destination import Destination
from w2v_core.io.vectors.save import (
    FORMATS,
    export_notes,
    format_of,
    kind_of,
    save_vectors,
    with_underscores,
)
from w2v_core.model import MODEL, save_model
from w2v_core.vectors import Vectors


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
@force_flag
def convert(
    source: str, first: int | None, out: Path, format: str | None, underscores: bool, force: bool
) -> None:
    """Write vectors in another format.

    OUT ends in .txt or .vec (word2vec text), .bin (word2vec binary), .csv, or .tsv or .zip (the
    Embedding Projector's two files). A final .gz compresses. A model can also be written as .w2v.
    """
    if is_model_path(out) and not (first or format or underscores):
        _copy_model(source, out, force)
        return
    if is_model_path(out):
        raise InputError(
            "A .w2v file holds a whole model as it is. Leave out --first, --format and "
            "--underscores, or give OUT another ending."
        )
    format = format or format_of(out)
    opened = open_source(source, first)
    vectors = with_underscores(opened.vectors, format) if underscores else opened.vectors
    destination = Destination(out, kind_of(format, vectors), inputs=files_of(source), force=force)
    with bars.progress("Writing"):
        save_vectors(vectors, destination, format)
    output.note(*vectors.notes[len(opened.vectors.notes) :], *export_notes(vectors, format))
    if facts := recorded(opened.about):
        output.note(
            "Only a .w2v file has room for the following. Pass it on with the vectors.",
            *(f"  {label}: {text}" for label, text in facts),
        )
    _announce(destination, vectors)


def _copy_model(source: str, out: Path, force: bool) -> None:
    model = open_source(source, None).model
    if model is None:
        raise InputError(
            f"A .w2v file holds a whole model, and {source} holds only vectors. "
            "End OUT in .txt, .vec, .bin, .csv, .tsv or .zip."
        )
    destination = Destination(out, MODEL, inputs=files_of(source), force=force)
    with bars.progress("Writing"):
        save_model(model, destination)
    _announce(destination, model.vectors)


def _announce(destination: Destination, vectors: Vectors) -> None:
    output.lines(
        f"Wrote {' and '.join(map(str, destination.files))}: {counted(len(vectors), 'word')} "
        f"× {vectors.dim}, {destination.kind.title}."
    )
