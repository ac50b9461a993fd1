"""`w2v train`."""

from pathlib import Path
from typing import Any

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command, json_flag
from w2v_app.cli.destination import check_destination, is_model_path, protect_text
from w2v_app.cli.reproduce import summary
from w2v_app.cli.setting_flags import model_flags
from w2v_app.cli.text_flags import Request, text_flags
from w2v_core.errors import InputError
from w2v_core.formats.save import save_vectors
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.training.progress import Progress
from w2v_core.training.settings import Settings
from w2v_core.training.train import train as train_model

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
@text_flags
@model_flags
@json_flag
def train(out: Path, as_json: bool, **flags: Any) -> None:
    """Train word vectors on a corpus.

    CORPUS is files, folders or a built-in name: toy, glitters, village or sotu. Settings that you
    do not give are chosen to suit the size of the corpus, and printed.
    """
    request = Request.of(flags)
    _check_out(out, request)
    corpus = request.read()
    model = _train(corpus, request.settings_for(corpus))
    with bars.progress("Saving"):
        if is_model_path(out):
            model.save(out)
        else:
            save_vectors(model.vectors, out)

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


def _check_out(out: Path, request: Request) -> None:
    if not (is_model_path(out) or out.name.lower().removesuffix(".gz").endswith(_VECTOR_ENDINGS)):
        raise InputError(
            f"The ending of {out} names no format. End it in .w2v (the whole model), .txt or .vec "
            "(word2vec text) or .bin (word2vec binary); w2v convert makes the other formats."
        )
    check_destination(out, request.inputs)
    protect_text(out, filter(Path.is_dir, request.inputs))


def _train(corpus: Corpus, settings: Settings) -> Model:
    output.note(f"Settings: {summary(settings, corpus.reading)}")
    with bars.progress(f"Training {settings.title}") as report:

        def on_progress(now: Progress) -> None:
            detail = f"epoch {now.epoch + 1}, loss {now.curve[-1][1]:.3f}" if now.curve else ""
            report(now.fraction, detail)

        return train_model(corpus, settings, on_progress)
