"""One word or one analogy, put to every set of vectors that is at hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from w2v_app.charts.bars import cosine_bars
from w2v_app.session import link
from w2v_app.sources.corpora import settings_for
from w2v_app.views.real import common
from w2v_app.widgets import controls, models, show, shown, sidebar, slow, vectors, words
from w2v_app.widgets.views import View
from w2v_app.wording import plain
from w2v_core.errors import InputError
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.io.spreadsheet import table_to_csv
from w2v_core.vectors import Ranking, Vectors

EXAMPLES = ("king - man + woman", "king", "paris - france + italy", "walked - walk + swim", "apple")
ANSWERS = 6
IN_A_ROW = 3


def draw() -> None:
    corpus = sidebar.corpus()
    settings = sidebar.settings(corpus)
    toy = sidebar.named_corpus("toy")
    st.markdown("Type a word for its neighbors, or a sum of words for an analogy.")
    asked = controls.text("sum", "Word or sum", EXAMPLES[0], width=420) or EXAMPLES[0]
    shown.note(sum=asked)
    with st.container(horizontal=True):
        for example in EXAMPLES:
            link.button(plain(example), key=f"example-{example}", sum=example)

    def trained(task: Any, **how: Any) -> Vectors | None:
        model = slow.offer(task, **how)
        return model.vectors if model else None

    sources: list[tuple[str, Callable[[], Vectors | None]]] = [
        ("The toy", partial(trained, models.training(toy, settings_for(toy), "Train the toy")))
    ]
    is_toy = corpus.fingerprint == toy.fingerprint and settings == settings_for(toy)
    if not is_toy:
        task, about = models.training(corpus, settings), models.about(corpus, settings)
        title = f"Your {settings.title} on {corpus.name}"
        sources.append((title, partial(trained, task, about=about, keep=True)))
    sources += [(title, partial(_ready_made, name)) for name, title in vectors.titles().items()]

    rows: list[dict[str, Any]] = []
    for at, (title, get) in enumerate(sources):
        if at % IN_A_ROW == 0:
            columns = st.columns(min(IN_A_ROW, max(2, len(sources))))
        with columns[at % IN_A_ROW].container(border=True, height="stretch"):
            st.markdown(f"**{plain(title)}**")
            answers = _draw_answers(get, asked, f"answers-{at}")
        rows += [{"vectors": title, "word": word, "cosine": cosine} for word, cosine in answers]
    if rows:
        show.download("CSV", "same-question.csv", lambda: table_to_csv(rows))
    st.caption(
        "Compare the words, not the cosines: in few dimensions everything is close to something. "
        "The words of the question are left out of the answers."
    )
    if is_toy:
        st.markdown("Your own model gets a column once it differs from the toy.")
        common.offer_more_text()
    st.markdown(
        "On your own computer, each set that `w2v download` fetches gets a column too: Google "
        "News, GloVe, or a language model's table of tokens. So does a file that you open."
    )
    link.to("analogies", "Open a vector file", icon=":material/upload:", vectors=vectors.UPLOAD)


def _ready_made(name: str) -> Vectors | None:
    opened = vectors.named(name)
    return opened.vectors if opened else None


def _draw_answers(get: Callable[[], Vectors | None], asked: str, name: str) -> Ranking:
    """Whatever goes wrong for one set of vectors is said in its column, and the others go on."""
    try:
        asking = get()
        if asking is None:
            return []
        st.caption(f"{len(asking):,} words × {asking.dim:,} dimensions")
        analogy = solve_analogy(asking, asked, ANSWERS)
    except InputError as error:
        st.warning(plain(error))
        return []
    answers = {each.word: each.score for each in analogy.answers}
    if not answers:
        st.warning("The question uses up every word that these vectors have.")
        return []
    bars = cosine_bars(list(answers), {"cosine": list(answers.values())})
    words.chart(bars, name)
    best = analogy.ranking[0]
    if best.is_input and len(analogy.terms) > 1:
        st.caption(f"Nearer still is **{plain(best.word)}** itself, at {best.score:.2f}.")
    return list(answers.items())


VIEW: View[None] = View(name="question", title="The same question", place=3, draw=draw)
