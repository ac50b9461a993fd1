"""VECTORS and --first, for every command that reads vectors."""

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import together
from w2v_app.sources.vectors import resolve_vectors
from w2v_core.io.vectors.load import Opened

VECTORS_HELP = (
    "VECTORS is a .w2v model; a word2vec, GloVe, fastText .vec or CSV file, plain or compressed; "
    "the Embedding Projector's files; reference; a name from `w2v download`; hf:owner/model; or a "
    "language model's folder."
)
vector_flags = together(
    click.argument("source", metavar="VECTORS"),
    click.option(
        "--first",
        type=click.IntRange(min=1),
        metavar="N",
        help="Open only the first N words, which are the commonest.",
    ),
)


def open_source(source: str, first: int | None) -> Opened:
    """Open the vectors, and say what was mended or left out on the way."""
    with bars.progress("Opening") as report:
        opened = resolve_vectors(source, first, report)
    output.note(*opened.vectors.notes)
    return opened
