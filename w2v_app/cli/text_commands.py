"""The commands that read a corpus: `w2v vocab`, `w2v train` and `w2v stability`."""

import sys
from pathlib import Path
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.csv_files import CsvFiles, csv_flags
from w2v_app.cli.flags import Command, force_flag, json_flag, model_flags, rare_flag
from w2v_app.cli.inputs import Request, start_flags, text_flags
from w2v_app.recipes import as_flags, flags_for
from w2v_app.report import movement
from w2v_core import (
    Corpus,
    InputError,
    Model,
    Progress,
    WordFilter,
    make_stream,
    preview,
    save_vectors,
    stabilities,
)
from w2v_core import train as train_model
from w2v_core.errors import counted
from w2v_core.evaluate.stability import RUNS, Neighbor, Stability, stability_table
from w2v_core.files.destination import Destination, Kind
from w2v_core.io.vectors.save import format_of, kind_of
from w2v_core.model import MODEL, save_model
from w2v_core.models.start import StartingPoint
from w2v_core.models.train import require_known_words
from w2v_core.settings import Settings
from w2v_core.text.preview import Preview
from w2v_core.text.units import unit_named

SCREENFUL = 30  # words
_VOCAB_COLUMNS = ("word", "count")
_STABILITY_COLUMNS = tuple(stability_table([]))
_VECTOR_ENDINGS = (".txt", ".vec", ".bin")


@click.command(cls=Command)
@text_flags
@click.option(
    "-n", type=click.IntRange(min=1), metavar="N", help="List only the N commonest words."
)
@json_flag
@csv_flags
def vocab(n: int | None, as_json: bool, csv_path: Path | None, force: bool, **flags: Any) -> None:
    """Show how a text is read, warn of what looks wrong, and count its words.

    CORPUS is files, folders or a built-in name: toy, glitters, village or sotu.
    """
    request = Request.of(flags)
    files = CsvFiles(csv_path, _VOCAB_COLUMNS, inputs=request.inputs, force=force)
    corpus = request.read()
    seen = preview(corpus)
    _describe(seen)
    settings = request.settings_for(corpus)
    word_filter = WordFilter(**{name: getattr(settings, name) for name in WordFilter.options()})
    output.note(f"Settings: {as_flags(word_filter, corpus.reading)}")
    with output.progress("Counting"):
        vocabulary = make_stream(corpus, word_filter).vocabulary
    kept = counted(len(vocabulary), "word")
    output.note(f"Kept {kept}, and left out {len(vocabulary.left_out):,}.")
    files.save(vocabulary.to_columns())

    words = list(zip(vocabulary.words[:n], vocabulary.counts[:n].tolist(), strict=True))
    if as_json:
        summary = seen.summary()
        for warning in summary["warnings"]:
            warning["flags"] = flags_for(warning["changes"])
        output.as_json(
            {
                "tokens": corpus.n_tokens,
                "sentences": corpus.n_sentences,
                "documents": corpus.n_documents,
                "words": words,
                **summary,
            }
        )
    elif n is None and sys.stdout.isatty() and len(words) > SCREENFUL:
        output.table(words[:SCREENFUL], "<>")
        output.note(f"These are the first {SCREENFUL}. For more, give -n or --csv FILE.")
    else:
        output.table(words, "<>")


def _describe(seen: Preview) -> None:
    """A few sentences over their tokens. Reading has said the rest."""
    output.note("Sentences, and their tokens:")
    for text, tokens, is_cut in seen.examples:
        more = " …" * is_cut
        output.note(f"  {text}{more}", f"    {' | '.join(tokens)}{more}")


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
@start_flags
@json_flag
def train(out: Path, force: bool, as_json: bool, **flags: Any) -> None:
    """Train word vectors on a corpus.

    CORPUS is files, folders or a built-in name: toy, glitters, village or sotu. Settings that you
    do not give are chosen to suit the size of the corpus, and printed.
    """
    request = Request.of(flags).with_start(flags)
    destination = Destination(out, _kind(out), inputs=request.inputs, force=force)
    corpus = request.read()
    model = _train(corpus, request.settings_for(corpus), request.start)
    with output.progress("Saving"):
        if destination.kind is MODEL:
            save_model(model, destination)
        else:
            save_vectors(model.vectors, destination)

    vectors, history = model.vectors, model.history
    if as_json:
        size = {"words": len(vectors), "dim": vectors.dim}
        run = {"seconds": history.seconds, "loss": history.loss}
        output.as_json(size | run | movement.summary(model))
    else:
        loss = f", final loss {history.loss[-1]:.3f}" if history.loss else ""
        output.lines(
            f"Wrote {out}: {counted(len(vectors), 'word')} × {vectors.dim}, "
            f"trained in {history.seconds:.1f} s{loss}."
        )
        output.table(movement.rows(model), "<<")
    if model.start and destination.kind is not MODEL:
        output.note("Only a .w2v file keeps the start, so inherited neighbors will go unmarked.")


def _kind(out: Path) -> Kind:
    if out.suffix.lower() == ".w2v":
        return MODEL
    if not out.name.lower().removesuffix(".gz").endswith(_VECTOR_ENDINGS):
        raise InputError(
            f"The ending of {out} names no format. End it in .w2v (the whole model), .txt or .vec "
            "(word2vec text) or .bin (word2vec binary); w2v convert makes the other formats."
        )
    return kind_of(format_of(out))


def _train(corpus: Corpus, settings: Settings, start: StartingPoint | None) -> Model:
    if start:
        start.check(settings)
    output.note(f"Settings: {as_flags(settings, corpus.reading)}")
    with output.progress(f"Training {settings.title}") as report:

        def on_progress(now: Progress) -> None:
            detail = f"epoch {now.epoch + 1}, loss {now.curve[-1][1]:.3f}" if now.curve else ""
            report(now.fraction, detail)

        return train_model(corpus, settings, on_progress, start_from=start)


@click.command(cls=Command)
@click.option(
    "--word",
    "words",
    required=True,
    multiple=True,
    metavar="WORD",
    help="The word whose neighbors to check. Repeat it for more words, on the same runs.",
)
@click.option("--runs", type=int, default=RUNS.default, show_default=True, help=RUNS.help)
@rare_flag
@click.option(
    "--unit",
    metavar="COLUMN|document|block",
    help="What a run draws whole, such as an author's documents. By default the text decides.",
)
@text_flags
@model_flags
@start_flags
@json_flag
@csv_flags
def stability(
    words: tuple[str, ...],
    runs: int,
    rare: bool,
    unit: str | None,
    as_json: bool,
    csv_path: Path | None,
    force: bool,
    **flags: Any,
) -> None:
    """Check whether a word's neighbors survive resampling.

    Trains on CORPUS, then again on units drawn from it at random: groups of documents that hang
    together, such as an author's, or else documents (blocks of sentences, where there are few).
    Copies count once. A neighbor is stable if at least 80% of those runs keep it in the top ten,
    and neither for its spelling nor because it is inherited from a start.
    """
    RUNS.check(runs)
    request = Request.of(flags).with_start(flags)
    files = CsvFiles(csv_path, _STABILITY_COLUMNS, inputs=request.inputs, force=force)
    corpus = request.read()
    settings = request.settings_for(corpus)
    unit = unit and unit_named(corpus, unit)  # refused before any training
    model = None
    if request.start:
        require_known_words(corpus, settings, words)
        model = _train(corpus, settings, request.start)
    else:
        output.note(f"Settings: {as_flags(settings, corpus.reading)}")
    with output.progress(f"Training on the text and {runs} resamples") as report:
        found = stabilities(
            corpus, words, settings, runs, unit=unit, model=model, rare=rare, on_progress=report
        )
    output.note(*found[0].notes, f"Each run redrew the {found[0].resampled}.")
    files.save(found.to_columns())
    if as_json:
        named = [each.summary() for each in found]
        output.as_json(named[0] | ({"named": named} if len(words) > 1 else {}))
        return
    for number, each in enumerate(found):
        if len(found) > 1:
            output.lines(*[""] * bool(number), f"Neighbors of {each.word}:")
        _print_stability(each)


def _print_stability(found: Stability) -> None:
    header = ("word", "count", "cosine", "mean", "95% interval", "kept", "")
    output.table([header, *map(_stability_row, found.neighbors)], "<>>>>><")
    output.lines("", found.verdict)
    if found.others:
        often = ", ".join(f"{each.word} ({each.share:.0%})" for each in found.others)
        output.lines(f"Not in this list, but often in the top ten: {often}.")


def _stability_row(each: Neighbor) -> tuple[str, ...]:
    spread = ("–", "–")
    if each.mean is not None:
        spread = (f"{each.mean:.3f}", f"{each.low:.3f} to {each.high:.3f}")
    seen = f"{each.count:,}"
    return each.word, seen, f"{each.cosine:.3f}", *spread, f"{each.share:.0%}", each.mark
