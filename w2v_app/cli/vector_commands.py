"""The commands that take vectors: `w2v info`, `neighbors`, `analogy`, `convert` and `download`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from w2v_app.cli import output
from w2v_app.cli.csv_files import CsvFiles, csv_flags
from w2v_app.cli.flags import Command, WordsCommand, force_flag, json_flag, rare_flag
from w2v_app.cli.inputs import VECTORS_HELP, read_vectors, vector_flags
from w2v_app.recipes import as_flags
from w2v_app.report import movement
from w2v_app.sources import downloads
from w2v_app.sources.language_models import HUB_PREFIX, cached_tables, download_table
from w2v_app.sources.vectors import files_of
from w2v_app.wording import left_out_as_rare, recorded
from w2v_core import InputError, Vectors, save_vectors, solve_analogy
from w2v_core.display import columns_of
from w2v_core.errors import byte_size, counted
from w2v_core.evaluate.analogy import METHODS
from w2v_core.files.destination import Destination
from w2v_core.io.vectors.load import Opened
from w2v_core.io.vectors.save import FORMATS, export_notes, format_of, kind_of, with_underscores
from w2v_core.model import MODEL, save_model
from w2v_core.movement import inherited
from w2v_core.vectors import Ranking

FIRST_WORDS = 10
_NEIGHBOR_COLUMNS = ("word", "cosine", ...)
_ANSWER_COLUMNS = ("word", "score")

_how_many = click.option(
    "-n", type=click.IntRange(min=1), default=10, metavar="N", help="How many words; by default 10."
)


@click.command(cls=Command, epilog=VECTORS_HELP)
@vector_flags
@json_flag
def info(source: str, first: int | None, as_json: bool) -> None:
    """Describe a model or a file of vectors."""
    opened = read_vectors(source, first)
    if as_json:
        output.as_json(_info_json(opened))
    else:
        output.table(_info_rows(opened), "<<")


def _info_json(opened: Opened) -> dict[str, Any]:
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
        **(movement.summary(model) if model else {}),
    }


def _info_rows(opened: Opened) -> list[tuple[str, object]]:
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
            ("Settings", as_flags(model.settings, model.source.reading)),
            ("Training", f"{history.seconds:.1f} s, trainer: {history.trainer}{ending}"),
        ]
        if history.loss:
            rows.append(("Loss", f"from {history.loss[0]:.3f} to {history.loss[-1]:.3f}"))
        rows += movement.rows(model)
    return rows + recorded(opened.about)


@click.command(cls=WordsCommand, epilog=VECTORS_HELP)
@vector_flags
@click.argument("word")
@_how_many
@rare_flag
@json_flag
@csv_flags
def neighbors(
    source: str,
    first: int | None,
    word: str,
    n: int,
    rare: bool,
    as_json: bool,
    csv_path: Path | None,
    force: bool,
) -> None:
    """List the words nearest to a word, by cosine, with their counts if those are known."""
    files = CsvFiles(csv_path, _NEIGHBOR_COLUMNS, inputs=files_of(source), force=force)
    opened = read_vectors(source, first)
    vectors, model = opened.vectors, opened.model
    ranking = vectors.neighbors(word, n, rare=rare)
    _note_if_composed(vectors, word)
    if (spelling := vectors.spelling(word)) != word:
        output.note(f"Read as: {spelling}")
    if not rare and (note := left_out_as_rare(vectors, word, n)):
        output.note(f"{note} --rare brings them back.")
    if vectors.counts is None or not ranking:
        files.save(columns_of(("word", "cosine"), ranking))
        _print_ranking("neighbors", ranking, as_json)
        return
    rows = [(other, cosine, vectors.count(other)) for other, cosine in ranking]
    marks = movement.inherited_column(vectors, word, dict(ranking))
    files.save({**columns_of(("word", "cosine", "count"), rows), **marks})
    brought, since = inherited(vectors, word, dict(ranking)), {}
    if model and model.start:
        distance = model.moved.get(vectors.spelling(word))
        since = {"inherited": brought, "moved": distance, **movement.summary(model)}
        output.note(movement.of_word(model, word), movement.most_moved_sentence(model))
        output.note(*[movement.INHERITED_CAPTION] * bool(brought))
    if as_json:
        left_out = [] if rare else vectors.rare_neighbors(word, n)
        counts = {other: vectors.count(other) for other, _ in ranking + left_out}
        output.as_json({"neighbors": ranking, "left_out": left_out, "counts": counts} | since)
    else:
        cells = ((w, f"{cos:.4f}", seen, "inherited" * (w in brought)) for w, cos, seen in rows)
        output.table(cells, "<>><")


@click.command(cls=WordsCommand, epilog=VECTORS_HELP)
@vector_flags
@click.argument("expression", nargs=-1, required=True, metavar="SUM")
@_how_many
@click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="add",
    help="Rank by the cosine to the sum (3CosAdd, the default), by a product (3CosMul), or by "
    "the cosine to the first word alone.",
)
@click.option("--allow-inputs", is_flag=True, help="Let the sum's own words be its answer.")
@json_flag
@csv_flags
def analogy(
    source: str,
    first: int | None,
    expression: tuple[str, ...],
    n: int,
    method: str,
    allow_inputs: bool,
    as_json: bool,
    csv_path: Path | None,
    force: bool,
) -> None:
    """Answer a sum of words, such as "king - man + woman".

    The words of the sum are left out of the answers, unless --allow-inputs is given.
    """
    files = CsvFiles(csv_path, _ANSWER_COLUMNS, inputs=files_of(source), force=force)
    vectors = read_vectors(source, first).vectors
    solved = solve_analogy(vectors, " ".join(expression), n, method, allow_inputs)
    for term in solved.terms:
        _note_if_composed(vectors, term.word)
    ranks = ", ".join(f"{one.word} {one.rank:,}" for one in solved.barred) or "none"
    output.note(f"{solved.expression}, by {METHODS[method]}. Left out, with their ranks: {ranks}.")
    answers = Ranking([(one.word, one.score) for one in solved.answers[:n]], "score")
    files.save(columns_of(_ANSWER_COLUMNS, answers))
    _print_ranking("answers", answers, as_json)


def _note_if_composed(vectors: Vectors, word: str) -> None:
    if word not in vectors:
        output.note(f"“{word}” is not in the vocabulary, so its vector is made from its parts.")


def _print_ranking(key: str, ranking: Ranking, as_json: bool) -> None:
    if not ranking:
        output.note("These vectors hold no other word.")
    if as_json:
        output.as_json({key: ranking})
    else:
        output.table(((word, f"{score:.4f}") for word, score in ranking), "<>")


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
    if out.suffix.lower() == ".w2v":
        if first or format or underscores:
            raise InputError(
                "A .w2v file holds a whole model as it is. Leave out --first, --format and "
                "--underscores, or give OUT another ending."
            )
        return _copy_model(source, out, force)
    format = format or format_of(out)
    opened = read_vectors(source, first)
    vectors = with_underscores(opened.vectors, format) if underscores else opened.vectors
    destination = Destination(out, kind_of(format, vectors), inputs=files_of(source), force=force)
    with output.progress("Writing"):
        save_vectors(vectors, destination, format)
    output.note(*vectors.notes[len(opened.vectors.notes) :], *export_notes(vectors, format))
    start = movement.rows(opened.model)[:1] if opened.model else []
    if facts := start + recorded(opened.about):
        output.note(
            "Only a .w2v file has room for the following. Pass it on with the vectors.",
            *(f"  {label}: {text}" for label, text in facts),
        )
    _announce(destination, vectors)


def _copy_model(source: str, out: Path, force: bool) -> None:
    model = read_vectors(source, None).model
    if model is None:
        raise InputError(
            f"A .w2v file holds a whole model, and {source} holds only vectors. "
            "End OUT in .txt, .vec, .bin, .csv, .tsv or .zip."
        )
    destination = Destination(out, MODEL, inputs=files_of(source), force=force)
    with output.progress("Writing"):
        save_model(model, destination)
    _announce(destination, model.vectors)


def _announce(destination: Destination, vectors: Vectors) -> None:
    output.lines(
        f"Wrote {' and '.join(map(str, destination.files))}: {counted(len(vectors), 'word')} "
        f"× {vectors.dim}, {destination.kind.title}."
    )


@click.command(cls=Command)
@click.argument("name", required=False)
def download(name: str | None) -> None:
    """List published vectors and test sets, or fetch one.

    NAME is from the list, or hf:owner/model for a language model's token table. Afterwards it works
    as VECTORS and appears in the app. test-sets fetches all three tests of `w2v evaluate`. The
    variable W2V_CACHE moves the cache.
    """
    if name is None:
        _list_downloads()
        return
    if tests := [each for each in downloads.TEST_SETS if name in (each, downloads.ALL_TEST_SETS)]:
        for each in tests:
            with output.progress(f"Downloading {each}"):
                path = downloads.download(each)
            output.lines(str(path))
            output.note(f"{downloads.TEST_SETS[each].title}. {downloads.TEST_SETS[each].credit}")
        output.note("Ready. Try: w2v evaluate reference")
        return
    with output.progress(f"Downloading {name}") as report:
        if name.startswith(HUB_PREFIX):
            path = download_table(name)
        else:
            path = downloads.download(
                name, lambda done, size: report(done / size, f"of {byte_size(size)}")
            )
    output.lines(str(path))
    output.note(f"Ready. Try: w2v neighbors {name} king")


def _list_downloads() -> None:
    rows = [("Name", "Words", "Dimensions", "Download", "")]
    for name, entry in downloads.PRETRAINED.items():
        state = "downloaded" if downloads.is_cached(name) else ""
        rows.append((name, f"{entry.words:,}", str(entry.dim), byte_size(entry.size), state))
    rows += [(name, "", "", "", "downloaded") for name in cached_tables()]
    rows += [("",) * 5, ("Test set", "", "", "", "")]
    for name, test in downloads.TEST_SETS.items():
        rows.append((name, "", "", byte_size(test.size), "downloaded" * downloads.is_cached(name)))
    output.table(rows, "<>>><")
    output.note(f"Fetch one with: w2v download NAME. The cache is {downloads.cache_folder()}")
