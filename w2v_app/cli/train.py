"""`w2v train`."""

from pathlib import Path
from typing import Any

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command, json_flag
from w2v_app.cli.destination import force_flag, is_model_path
from w2v_app.cli.setting_flags import model_flags
from w2v_app.cli.text_flags import Request, text_flags
from w2v_app.recipes import summary
from w2v_core.errors import InputError
from w2v_core.files.destination import Destination, Kind
from w2v_core.io.vectors.save import format_of, kind_of, save_vectors
from w2v_core.model import MODEL, Model, save_model
from w2v_core.models.monitor import Progress
from w2v_core.models.train import train as train_model
from w2v_core.settings import Settings
from w2v_core.text.corpus import Corpus

_VECTOR_ENDINGS = (".txt", ".vec", ".bin")


@click.command(cls=Command)
@click.option(
    "-o",
    "--output",
    "out",
    type=Path,
    metavar="OUT",
    required=True,
    help="The file to write: .w2v (the whole model), .txt or .vec (word2vec text), .bin (binary).",
)
@force_flag
@text_flags
@model_flags
@json_flag
def train(out: Path, force: bool, as_json: bool, **flags: Any) -> None:
    """Train word vectors on a corpus.

    CORPUS is files, folders or a built-in name: toy, glitters, village or sotu. Settings that you
    do not give are chosen to suit the size of the corpus, and printed.
    """
    request = Request.of(flags)
    destination = Destination(out, _kind(out), inputs=request.inputs, force=force)
    corpus = request.read()
    model = _train(corpus, request.settings_for(corpus))
    with bars.progress("Saving"):
        if is_model_path(out):
            save_model(model, destination)
        else:
            save_vectors(model.vectors, destination)

    vectors, history = model.vectors, model.history
    if as_json:
        size = {"words": len(vectors), "dim": vectors.dim}
        output.as_json({**size, "seconds": history.seconds, "loss": history.loss})
    else:
        loss = f", final loss {history.loss[-1]:.3f}" if history.loss else ""
        output.lines(
            f"Wrote {out}: {len(vectors):,} words × {vectors.dim}, "
            f"trained in {history.seconds:.1f} s{loss}."
        )


def _kind(out: Path) -> Kind:
    if is_model_path(out):
        return MODEL
    if not out.name.lower().removesuffix(".gz").endswith(_VECTOR_ENDINGS):
        raise InputError(
            f"The ending of {out} names no format. End it in .w2v (the whole model), .txt or .vec "
            "(word2vec text) or .bin (word2vec binary); w2v convert makes the other formats."
        )
    return kind_of(format_of(out))


def _train(corpus: Corpus, settings: Settings) -> Model:
    output.note(f"Settings: {summary(settings, corpus.reading)}")
    with bars.progress(f"Training {settings.title}") as report:

        def on_progress(now: Progress) -> None:
            detail = f"epoch {now.epoch + 1}, loss {now.curve[-1][1]:.3f}" if now.curve else ""
            report(now.fraction, detail)

        return train_model(corpus, settings, on_progress)
