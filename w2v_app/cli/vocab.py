"""`w2v vocab`."""

import sys
from typing import Any

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command, json_flag
from w2v_app.cli.text_flags import Request, text_flags
from w2v_app.recipes import summary
from w2v_app.wording import counted
from w2v_core.text.vocabulary import WordFilter, make_stream

SCREENFUL = 30


@click.command(cls=Command)
@text_flags
@click.option(
    "-n", type=click.IntRange(min=1), metavar="N", help="List only the N commonest words."
)
@json_flag
def vocab(n: int | None, as_json: bool, **flags: Any) -> None:
    """Count the words that a model would learn.

    CORPUS is files, folders or a built-in name: toy, glitters, village or sotu.
    """
    request = Request.of(flags)
    corpus = request.read()
    settings = request.settings_for(corpus)
    word_filter = WordFilter(**{name: getattr(settings, name) for name in WordFilter.options()})
    output.note(f"Settings: {summary(word_filter, corpus.reading)}")
    with bars.progress("Counting"):
        vocabulary = make_stream(corpus, word_filter).vocabulary
    kept = counted(len(vocabulary), "word")
    output.note(f"Kept {kept}, and left out {len(vocabulary.left_out):,}.")

    words = list(zip(vocabulary.words[:n], vocabulary.counts[:n].tolist(), strict=True))
    if as_json:
        output.as_json(
            {
                "tokens": corpus.n_tokens,
                "sentences": corpus.n_sentences,
                "documents": corpus.n_documents,
                "words": words,
            }
        )
    elif n is None and sys.stdout.isatty() and len(words) > SCREENFUL:
        output.table(words[:SCREENFUL], "<>")
        output.note(f"These are the first {SCREENFUL}. For more, give -n or redirect to a file.")
    else:
        output.table(words, "<>")
