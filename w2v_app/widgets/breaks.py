"""The menu of the moments at which periods begin."""

from typing import Any

from w2v_app.jobs.task import Task
from w2v_app.widgets import controls, slow
from w2v_core import Corpus
from w2v_core.text.columns import sort_keys

MOST_OFFERED = 500  # any other can be typed


def ask(corpus: Corpus, column: str, *, halved: bool, **widget: Any) -> tuple[str, ...]:
    """It begins with the middle value if `halved`, and else empty."""

    def moments(_: object) -> list[str]:
        known: set[Any] = set(sort_keys(corpus.columns[column])) - {None}
        return [str(each) for each in sorted(known)[1 :: len(known) // MOST_OFFERED + 1]]

    offered = slow.cached(Task("List the dates", (corpus,), column, moments))
    usual = offered[len(offered) // 2 :][:halved]
    label = "A new period begins at"
    return controls.several("breaks", label, offered, usual, accept_new_options=True, **widget)
