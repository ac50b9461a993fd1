"""`w2v info`."""

from dataclasses import asdict
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.command import Command, json_flag
from w2v_app.cli.vector_flags import VECTORS_HELP, open_source, vector_flags
from w2v_app.recipes import summary
from w2v_app.wording import recorded
from w2v_core.io.vectors.load import Opened

FIRST_WORDS = 10


@click.command(cls=Command, epilog=VECTORS_HELP)
@vector_flags
@json_flag
def info(source: str, first: int | None, as_json: bool) -> None:
    """Describe a model or a file of vectors."""
    opened = open_source(source, first)
    if as_json:
        output.as_json(_facts(opened))
    else:
        output.table(_rows(opened), "<<")


def _facts(opened: Opened) -> dict[str, Any]:
    vectors, model = opened.vectors, opened.model
    return {
        "words": len(vectors),
        "dim": vectors.dim,
        "format": opened.format,
        "notes": vectors.notes,
        "settings": opened.settings,
        "source": model and asdict(model.source),
        "history": model and asdict(model.history),
        "about": opened.about,
    }


def _rows(opened: Opened) -> list[tuple[str, object]]:
    vectors, model = opened.vectors, opened.model
    rows: list[tuple[str, object]] = [
        ("Format", opened.format),
        ("Words", f"{len(vectors):,}"),
        ("Dimensions", vectors.dim),
        ("First words", ", ".join(vectors.words[:FIRST_WORDS])),
    ]
    if model:
        history = model.history
        ending = ", stopped early" if history.stopped else ""
        rows += [
            ("Corpus", f"{model.source.name}, {model.source.tokens:,} tokens"),
            ("Settings", summary(model.settings, model.source.reading)),
            ("Training", f"{history.seconds:.1f} s, trainer: {history.trainer}{ending}"),
        ]
        if history.loss:
            rows.append(("Loss", f"from {history.loss[0]:.3f} to {history.loss[-1]:.3f}"))
    return rows + recorded(opened.about)
