"""What the parts share: a box for a list, the choices that need the text, notes and methods."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from w2v_app import link_format
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs import uploads
from w2v_app.jobs.task import ReportProgress, T, Task
from w2v_app.recipes import Recipe, command
from w2v_app.report.associations import methods
from w2v_app.report.contents import association_report
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.views.explore.trust import MOST_KEPT
from w2v_app.widgets import (
    breaks,
    controls,
    downloads,
    models,
    preambles,
    slow,
    stage,
    text_origins,
    uploaders,
    words,
)
from w2v_app.widgets.vectors import InUse, vector_file
from w2v_app.wording import plain
from w2v_core import InputError, Vectors, read_word_list
from w2v_core.associations.evidence import FEWEST_RUNS, RUNS, Evidence, gather
from w2v_core.associations.groups import by_group
from w2v_core.associations.lists import MOST_WORDS
from w2v_core.associations.places import Placement
from w2v_core.associations.weat import Association
from w2v_core.compare import sides
from w2v_core.evaluate.bootstrap import retrain, trainings
from w2v_core.files.streams import Upload
from w2v_core.io.word_lists import parse_word_list
from w2v_core.models import cost
from w2v_core.options import Option
from w2v_core.text.units import BLOCK, DOCUMENT, column_units

NONE = "-"  # in a menu of columns
HEIGHT, LEAST_ROW = stage.HEIGHT - 44, 19  # pixels
LIST_BYTES = 1_000_000
BRIEF_SECONDS = 0.1  # a test that takes less never waits for a button


class Asked(NamedTuple):
    """The keywords of `gather` that were in effect."""

    by: str | None = None
    breaks: tuple[str, ...] = ()
    unit: str | None = None
    runs: int = 0


def list_box(name: str, label: str, default: Sequence[str] = (), **widget: Any) -> list[str]:
    """A list in the order typed. It lives in the link, where a phrase has underscores."""
    listed = link_format.apart(
        link.read(name, Option(default=tuple(default), label=label, help=""))
    )
    typed = ", ".join(listed)
    widget |= controls.bind(name, typed, default, lambda text: _joined(parse_word_list(text)))
    widget.setdefault("height", 68)
    st.text_area(label, typed, **widget)
    return listed


def open_list(name: str) -> None:
    """An uploader that puts a file's words in the link, under `name`."""

    def use(upload: Upload) -> None:
        listed = read_word_list(upload, None, workspace().notices, most_bytes=LIST_BYTES)
        if not 0 < len(listed) <= MOST_WORDS:
            raise InputError(
                f"{upload.name} has {len(listed):,} words. Give a list of 1 to {MOST_WORDS:,}."
            )
        link.update(**{name: _joined(listed)})

    label = "A text or CSV file of words"
    uploaders.take_upload(label, uploads.WORDS, use, key=f"open-{name}", most=LIST_BYTES)


def _joined(listed: Sequence[str]) -> list[str]:
    return ["_".join(word.split()) for word in listed]


def ask(used: InUse) -> Asked:
    """Draw the choices that need the text. Groups have intervals of their own, with no runs."""
    if used.corpus is None or used.model is None:
        return Asked()
    corpus, by = used.corpus, NONE
    cuts: tuple[str, ...] = ()
    ordered = sides.ordered_columns(corpus)
    columns = {name: name for name in (*sides.groups(corpus), *ordered)}
    with stage.controls():
        if columns:
            menu = {NONE: "All the text together"} | columns
            by = controls.choice("grouped", "By group or period", menu)
        if by in ordered:
            cuts = breaks.ask(corpus, by, halved=False, placeholder="None: a steady drift")
        hint = "How far would another such text move the result? This retrains on resamples."
        if by == NONE and not controls.toggle("interval", "Intervals", help=hint):
            return Asked()
    with frame.current().data:
        units = {NONE: "Automatic"} | {
            name: name for name in (DOCUMENT, BLOCK, *column_units(corpus))
        }
        hint = "What counts as one witness. Documents of one author hang together."
        unit, runs = controls.choice("unit", "Unit", units, help=hint), 0
        if by == NONE:
            runs = controls.number("resamples", "Runs", FEWEST_RUNS, 200, RUNS.default)
    return Asked(None if by == NONE else by, cuts, None if unit == NONE else unit, runs)


def evidence(
    used: InUse, asked: Asked, needed: Callable[[Vectors], list[str]], flags: dict[str, str]
) -> tuple[Evidence, Asked]:
    """What was asked for, or until that is ready the vectors alone; and which of the two it is."""
    corpus, model = used.corpus, used.model
    listed = tuple(needed(used.vectors))  # refuses a bad list before any slow work
    if asked == Asked() or corpus is None or model is None:
        return Evidence(used.vectors, model=model), Asked()
    kept = asked.runs * model.vectors.matrix.size
    keep_all = kept <= MOST_KEPT  # then one set of runs serves any words

    def run(report: ReportProgress) -> Evidence:
        how = asked._asdict()
        found = gather(corpus, None if keep_all else needed, model=model, on_progress=report, **how)
        if found.space:
            _ = found.space.to_words  # fitted once here, for any words
        return found

    if asked.by:
        priced = cost.comparing(corpus, model.settings, [corpus.n_tokens])
    else:
        runs, size = asked.runs * len(trainings(model.settings)), model.vectors.matrix.nbytes
        priced = cost.retraining(corpus, model.settings, runs, keep_all * size, parallel=True)
    task = Task(
        "Measure by group" if asked.by else "Find the intervals",
        (corpus, model),
        (asked, None if keep_all else listed),
        run,
        button="" if asked.by else f"Retrain {asked.runs} times",
        locally=None if model.start else lambda: _command(used, asked, flags),
        **priced,
    )
    with stage.picture():
        found = slow.offer(task, about=models.about(corpus, model.settings, model.start))
    return (found, asked) if found else (Evidence(used.vectors, model=model), Asked())


def measured(
    name: str, used: InUse, settings: tuple[Hashable, ...], run: Callable[[], T], priced: cost.Cost
) -> T:
    """A test's result, which is kept. The page ends here until there is one.

    `settings` are what `evidence` said was in effect, and then the words.
    """
    sources = (used.vectors,) if settings[0] == Asked() else (used.corpus, used.model)
    task = Task(name, sources, settings, lambda _: run(), **priced)
    with stage.picture():
        return slow.cached(task) if task.seconds < BRIEF_SECONDS else slow.need(task)


def draw_picture(figure: go.Figure, name: str, rows: int = 0) -> None:
    """Put a chart on the stage, under the tabs. It is taller only if its rows would be crushed."""
    height = min(figure.layout.height, max(HEIGHT, 90 + LEAST_ROW * rows))
    with stage.picture():
        words.chart(figure.update_layout(height=height), name)


def show_notes(notes: Sequence[str]) -> None:
    if notes:
        st.warning("  \n".join(map(plain, notes)), icon=":material/info:")


def show_methods(
    found: Association | Placement, used: InUse, asked: Asked, flags: dict[str, str]
) -> None:
    """The paragraph for a paper, and the sidebar's button for the report."""
    recipe = _recipe(used, asked, flags)
    with frame.current().data:
        downloads.report("associations", lambda: association_report(used.name, found, recipe))
    with st.expander("Methods, for a paper"):
        st.code("\n\n".join(methods(found)), language=None, wrap_lines=True)


def listing(asked: Asked) -> Listing:
    if asked.by:
        return [Listed(by_group, "Measure each group from its own uses of the words.")]
    if asked.runs:
        return [
            Listed(retrain, "Train again on resamples of the text."),
            Listed(Evidence.interval, "The runs' spread gives the interval."),
        ]
    return []


def begin_script(
    script: Script, used: InUse, asked: Asked, flags: dict[str, str]
) -> tuple[Code, dict[str, Any]]:
    """Open the data and add the command. Gives the source and the keywords of the call."""
    if asked == Asked():
        file = preambles.vectors(script, used)
        script.commands.append(command("associate", [file.path], flags | {"first": file.first}))
        return Code("vectors"), {}
    preambles.model_in_python(script, used)
    if used.vectors.start is None:  # `w2v associate` always trains from nothing
        script.commands.append(_command(used, asked, flags))
    how = {name: value for name, value in asked._asdict().items() if value}
    return Code("corpus"), how | {"runs": asked.runs, "model": Code("model")}


def _recipe(used: InUse, asked: Asked, flags: dict[str, str]) -> Recipe:
    if asked == Asked():
        file = vector_file(used, "model.w2v")
        line = command("associate", [file.path], flags | {"first": file.first})
        return replace(file.recipe, commands=[*file.recipe.commands, line])
    if used.vectors.start is not None:
        return Recipe(remarks=["No command repeats this. Show the code has the lines of Python."])
    return Recipe([_command(used, asked, flags)])


def _command(used: InUse, asked: Asked, flags: dict[str, str]) -> str:
    assert used.corpus
    assert used.model
    text = text_origins.text_of(used.corpus)
    own = asked._asdict() | {"breaks": ",".join(asked.breaks), "runs": str(asked.runs)}
    return command(
        "associate", text.paths, {**text.flags, **flags, **own}, used.model.settings, text.reading
    )
