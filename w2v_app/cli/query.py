"""`w2v neighbors` and `w2v analogy`."""

import click

from w2v_app.cli import output
from w2v_app.cli.command import WordsCommand, json_flag
from w2v_app.cli.vector_flags import VECTORS_HELP, open_source, vector_flags
from w2v_core.evaluate.analogy import METHODS, solve_analogy
from w2v_core.vectors import Ranking, Vectors

_how_many = click.option(
    "-n", type=click.IntRange(min=1), default=10, metavar="N", help="How many words; by default 10."
)


@click.command(cls=WordsCommand, epilog=VECTORS_HELP)
@vector_flags
@click.argument("word")
@_how_many
@json_flag
def neighbors(source: str, first: int | None, word: str, n: int, as_json: bool) -> None:
    """List the words nearest to a word, by cosine."""
    vectors = open_source(source, first).vectors
    ranking = vectors.neighbors(word, n)
    _note_if_composed(vectors, word)
    if (spelling := vectors.spelling(word)) != word:
        output.note(f"Read as: {spelling}")
    _print("neighbors", ranking, as_json)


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
def analogy(
    source: str,
    first: int | None,
    expression: tuple[str, ...],
    n: int,
    method: str,
    allow_inputs: bool,
    as_json: bool,
) -> None:
    """Answer a sum of words, such as "king - man + woman".

    The words of the sum are left out of the answers, unless --allow-inputs is given.
    """
    vectors = open_source(source, first).vectors
    solved = solve_analogy(vectors, " ".join(expression), n, method, allow_inputs)
    for term in solved.terms:
        _note_if_composed(vectors, term.word)
    ranks = ", ".join(f"{one.word} {one.rank:,}" for one in solved.barred) or "none"
    output.note(f"{solved.expression}, by {METHODS[method]}. Left out, with their ranks: {ranks}.")
    _print("answers", [(one.word, one.score) for one in solved.answers[:n]], as_json)


def _note_if_composed(vectors: Vectors, word: str) -> None:
    if word not in vectors:
        output.note(f"“{word}” is not in the vocabulary, so its vector is made from its parts.")


def _print(key: str, ranking: Ranking, as_json: bool) -> None:
    if not ranking:
        output.note("These vectors hold no other word.")
    if as_json:
        output.as_json({key: ranking})
    else:
        output.table(((word, f"{score:.4f}") for word, score in ranking), "<>")
