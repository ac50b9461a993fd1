"""`w2v stability`."""

from typing import Any

import click

from w2v_app.cli import bars, output
from w2v_app.cli.command import Command, json_flag
from w2v_app.cli.setting_flags import model_flags
from w2v_app.cli.text_flags import Request, text_flags
from w2v_app.recipes import summary
from w2v_core.evaluate.stability import RUNS, Neighbor, Stability, stabilities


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
@text_flags
@model_flags
@json_flag
def stability(words: tuple[str, ...], runs: int, as_json: bool, **flags: Any) -> None:
    """Check whether a word's neighbors survive resampling.

    Trains on CORPUS, then again on documents drawn from it at random (blocks of sentences, where
    there are few). Copies count once. A neighbor is stable if at least 80% of those runs keep it
    in the top ten, and not for its spelling.
    """
    RUNS.check(runs)
    request = Request.of(flags)
    corpus = request.read()
    settings = request.settings_for(corpus)
    output.note(f"Settings: {summary(settings, corpus.reading)}")
    with bars.progress(f"Training on the text and {runs} resamples") as report:
        found = stabilities(corpus, words, settings, runs, on_progress=report)
    if as_json:
        named = [each.summary() for each in found]
        output.as_json(named[0] | ({"named": named} if len(words) > 1 else {}))
        return
    output.note(f"Each run redrew the {found[0].resampled}.")
    for number, each in enumerate(found):
        if len(found) > 1:
            output.lines(*[""] * bool(number), f"Neighbors of {each.word}:")
        _print(each)


def _print(found: Stability) -> None:
    header = ("word", "cosine", "mean", "95% interval", "kept", "")
    output.table([header, *map(_row, found.neighbors)], "<>>>><")
    output.lines("", found.verdict)
    if found.others:
        often = ", ".join(f"{each.word} ({each.share:.0%})" for each in found.others)
        output.lines(f"Not in this list, but often in the top ten: {often}.")


def _row(each: Neighbor) -> tuple[str, ...]:
    spread = ("–", "–")
    if each.mean is not None:
        spread = (f"{each.mean:.3f}", f"{each.low:.3f} to {each.high:.3f}")
    return each.word, f"{each.cosine:.3f}", *spread, f"{each.share:.0%}", each.mark
