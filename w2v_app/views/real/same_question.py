"""One neighbor or analogy query, put to every set of vectors that is at hand."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from w2v_app import named_vectors
from w2v_app.charts import style
from w2v_app.charts.bars import cosine_bars
from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.recipes import Recipe, VectorFile, query_command
from w2v_app.session import link
from w2v_app.sources.corpora import settings_for
from w2v_app.sources.vectors import REFERENCE
from w2v_app.views.real import benchmark
from w2v_app.widgets import controls, models, preambles, show, sidebar, slow, stage, vectors, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core import Corpus, InputError, Model, Vectors, solve_analogy
from w2v_core.errors import counted
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.io.vectors.load import Opened

EXAMPLES = ("king - man + woman", "king", "paris - france + italy", "walked - walk + swim", "apple")
ANSWERS = 6
IN_A_ROW = 3
LONGEST_QUOTED = 60  # letters of the question, in the finding


class Shown(NamedTuple):
    expression: str
    corpus: Corpus
    model: Model | None  # the sidebar's, if it had an answer
    reference_answered: bool


def draw() -> Shown:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus)
    toy = sidebar.named_corpus("toy")
    stage.wide()
    with stage.controls():
        expression = controls.text("sum", "A word, or a sum of words", EXAMPLES[0]) or EXAMPLES[0]
        st.menu_button(
            "Examples",
            EXAMPLES,
            key="example",
            format_func=plain,
            on_click=lambda: link.update(sum=st.session_state["example"]),
        )

    # Title, and how to get the vectors: in their own column, which may show a button instead.
    sources: list[tuple[str, Callable[[], Model | Opened | None]]] = [
        ("The toy", partial(slow.offer, models.training(toy, settings_for(toy), "Train the toy")))
    ]
    is_toy = corpus.fingerprint == toy.fingerprint and settings == settings_for(toy)
    if not is_toy:
        task, about = models.training(corpus, settings), models.about(corpus, settings)
        title = f"Your {settings.title} on {corpus.name}"
        sources.append((title, partial(slow.offer, task, about=about, keep=True)))
    own_column, ready_made = len(sources) - 1, vectors.titles()
    sources += [(title, partial(vectors.named, name)) for name, title in ready_made.items()]

    shown = Shown(expression, corpus, None, False)
    rows: list[dict[str, Any]] = []
    best: list[str] = []
    for at, (title, get) in enumerate(sources):
        if at % IN_A_ROW == 0:
            place = st.container() if at else stage.picture()
            columns = place.columns(min(IN_A_ROW, max(2, len(sources))))
        with columns[at % IN_A_ROW].container(border=True, height="stretch", gap=None):
            st.markdown(f"**{plain(title)}**")
            try:
                source = get()
                answers = _draw_answers(source.vectors, expression, at) if source else {}
            except InputError as error:  # it is said in this column, and the others go on
                st.warning(plain(error))
                continue
        rows += [{"vectors": title, "word": word, "cosine": answers[word]} for word in answers]
        best += list(answers)[:1]
        if answers and isinstance(source, Model) and at == own_column:
            shown = shown._replace(model=source)
        elif answers and title == ready_made.get(REFERENCE):
            shown = shown._replace(reference_answered=True)
    stage.finding(_finding(expression, best))
    if rows:
        show.download("CSV", "same-question.csv", lambda: table_to_csv(rows))
    st.caption(
        "Compare the words, not the cosines: in few dimensions everything is close to something. "
        "The words of the question are left out of the answers."
    )
    if is_toy:
        st.markdown("Your own model gets a column once it differs from the toy.")
        benchmark.offer_more_text()
    st.markdown("Each set that `w2v download` fetches gets a column, and so does a file of yours.")
    link.to("analogies", "Open a vector file", icon=":material/upload:", vectors=vectors.UPLOAD)
    return shown


def _finding(expression: str, best: list[str]) -> str:
    """`best` has the first answer of each set that gave one."""
    asked = f"**{plain(style.shortened(expression, LONGEST_QUOTED))}**"
    answers = [f"**{plain(word)}**" for word in dict.fromkeys(best)]
    if not best:
        return f"None of these vectors has an answer to {asked}."
    if len(best) == 1:
        return f"Only one set of vectors has an answer to {asked}: {answers[0]}."
    if len(answers) == 1:
        who = "Both" if len(best) == 2 else f"All {len(best)}"
        return f"{who} sets of vectors answer {asked} with {answers[0]}."
    return f"The vectors differ on {asked}: their answers are {', '.join(answers)}."


def _draw_answers(table: Vectors, expression: str, column: int) -> dict[str, float]:
    """Returns the answers that were drawn, with their cosines."""
    st.caption(f"{counted(len(table), 'word')} × {counted(table.dim, 'dimension')}")
    analogy = solve_analogy(table, expression, ANSWERS)
    answers = {each.word: each.score for each in analogy.answers}
    if not answers:
        st.warning("The question uses up every word that these vectors have.")
        return {}
    bars = cosine_bars(list(answers), {"cosine": list(answers.values())})
    words.chart(bars, f"answers-{column}")
    best = analogy.ranking[0]
    if best.is_input and len(analogy.terms) > 1:
        st.caption(f"Nearer still is **{plain(best.word)}** itself, at {best.score:.2f}.")
    return answers


def listing(shown: Shown) -> Listing:
    return [
        Listed(Vectors.terms, "Read the sum in each vocabulary's own spelling."),
        Listed(solve_analogy, "Rank all the words, and pick the best that are allowed."),
    ]


def script(script: Script, shown: Shown) -> None:
    """Repeats the columns of the sidebar's model and of the reference vectors."""
    files = {}  # by the script's name for their vectors
    if shown.model:
        files[Code("model.vectors")] = preambles.model(script, shown.corpus, shown.model)
    if shown.reference_answered:
        script.assign("reference", named_vectors, REFERENCE)
        files[Code("reference")] = VectorFile(REFERENCE, Recipe())
    for file in files.values():
        script.commands.append(query_command("analogy", file, shown.expression, ANSWERS))
    if files:
        script.add(
            """
            for vectors in $sets:
                for answer in w2v.solve_analogy(vectors, $sum, $n).answers:
                    print(answer.word, answer.score)
            """,
            sets=list(files),
            sum=shown.expression,
            n=ANSWERS,
        )


VIEW = View("question", "The same question", draw, listing, script, place=3, main=True)
