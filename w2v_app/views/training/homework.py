"""A step on vectors that a student types, with a gradient check by finite differences."""

import re
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from w2v_app import link_format
from w2v_app.code import Listed, Listing, Script
from w2v_app.code.training import update
from w2v_app.session import link
from w2v_app.widgets import controls, show, stage
from w2v_app.widgets.views import View
from w2v_core import Corpus, InputError
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.step import (
    CHECK_EPSILON,
    Step,
    analytic_gradients,
    numerical_gradients,
    step_on,
)
from w2v_core.models.word2vec import Predictive
from w2v_core.options import Option

EXAMPLE = {"inputs": "0.5, -0.2", "right": "0.3, 0.8", "wrong": "0.9, 0.1; -0.4, 0.6"}
MOST_VECTORS = 20
MOST_NUMBERS = 20  # in a vector
SPELLED = 4  # numbers of a vector, in the finding
LARGEST = 1000
_BETWEEN_VECTORS = re.compile(r"[;\r\n]|[\])]\s*,?\s*[\[(]")
_MINUS = str.maketrans("−–", "--")
TOLERANCE = 1e-5  # of the largest gradient

Typed = list[list[float]]


class Shown(NamedTuple):
    inputs: Typed
    right: Typed
    wrong: Typed
    learning_rate: float
    loss: str


def draw(corpus: Corpus, settings: Predictive) -> Shown:
    stage.finding("Type the vectors of an exercise, one a line, to get every number of its step.")
    with stage.controls():
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            titles = {name: kind.title for name, kind in OBJECTIVES.items()}
            loss = controls.choice("scoring", "Loss", titles, settings.loss, width=180)
            rate = controls.number("rate", "Learning rate", 0.0, 100.0, 0.1, width=104)
        objective = OBJECTIVES[loss]
        labels = ("Input", *reversed(objective.headings))
        typed = [(_vector_box(n, label), label) for n, label in zip(EXAMPLE, labels, strict=True)]
    inputs, right, wrong = (parse_vectors(text, label) for text, label in typed)
    step = typed_step(inputs, right, wrong, rate, loss)

    wrong_role, right_role = objective.short_roles
    names = _numbered(right_role, len(right)) + _numbered(wrong_role, len(wrong))
    hidden = ", ".join(f"{value:z.6g}" for value in step.hidden)
    columns, error = {"u": names, "h·u": step.scores}, "−∂loss/∂(h·u)"
    told = f"The input, or the inputs' mean, is $h=({hidden})$."
    if step.probabilities is not None:
        columns["p"], error = step.probabilities, "(label − p)"
        told += " Each other vector $u$ gets a probability $p$, which should have been its label."
    columns |= {"label": step.labels, f"g = {error} × rate": step.g, "loss": step.losses + 0.0}
    moved = ", ".join(f"{value:z.6g}" for value in (step.hidden + step.input_update)[:SPELLED])
    stage.finding(
        f"This step's loss is **{step.loss:.6f}**, and it moves the input to "
        f"**({moved}{', …' * (len(step.hidden) > SPELLED)})**. Type the vectors of your own "
        "exercise, one a line."
    )
    with stage.picture():
        st.markdown(told)
        _table(columns, "guess", height=min(250, 38 + 35 * len(names)))
        st.markdown(rf"$\text{{loss}}=\displaystyle {objective.formula}={step.loss:.6f}$")
    st.caption(
        "One input vector is skip-gram; several are averaged, as in CBOW. The sidebar plays no "
        "part here."
    )
    _draw_gradients(step, _numbered("input", len(inputs)) + names)
    return Shown(inputs, right, wrong, rate, loss)


def _vector_box(name: str, label: str) -> str:
    """In the link, a semicolon stands for a line break."""
    text = link.read(name, Option(default=EXAMPLE[name], label=label, help=""))
    lines = text.replace("; ", "\n")
    bound = controls.bind(name, lines, EXAMPLE[name], lambda typed: typed.replace("\n", "; "))
    st.text_area(label, lines, height=96, max_chars=link_format.MAX_TEXT - MOST_VECTORS, **bound)
    return text


def _draw_gradients(step: Step, names: list[str]) -> None:
    found = check_gradients(step)
    slope, cause = r"(p-\text{label})", "numbers this large blur so small a nudge"
    if step.probabilities is None:
        slope = r"\frac{\partial\,\text{loss}}{\partial(h\cdot u)}"
        cause = f"the loss has a corner here, or {cause}"
    st.subheader("The gradient, two ways", anchor=False)
    st.markdown(
        "The **gradient** says how fast the loss grows with each number. *Analytic* is the "
        rf"formula: ${slope}\,h$ for each $u$, and $\sum{slope}\,u$ for $h$. "
        f"*Numerical* nudges the number by ±{CHECK_EPSILON:f} and measures the change in the loss."
    )
    if found.agrees:
        st.success(
            f"They agree: the largest difference is {found.gap:.1e}.", icon=":material/check:"
        )
    else:
        st.warning(f"They differ by up to {found.gap:.1e}: {cause}.")
    before, after = before_and_after(step)
    count, dim = before.shape
    columns = {"vector": np.repeat(names, dim), "number": np.tile(np.arange(dim) + 1, count)}
    values = {"before": before, **found._asdict(), "after the step": after}
    _table(columns | {name: each.ravel() for name, each in values.items()}, "gradients")
    if (n := len(step.inputs)) > 1:
        st.caption(
            f"h is the mean of {n} inputs, so each has 1/{n} of its gradient. Even so, word2vec "
            f"moves each by the whole of it, {n} times as far as plain gradient descent would."
        )


def _numbered(name: str, count: int) -> list[str]:
    return [name] if count == 1 else [f"{name} {n + 1}" for n in range(count)]


def _table(columns: dict[str, Any], name: str, **widget: Any) -> None:
    formats = {each: "%.6f" for each in list(columns)[1:] if each not in ("label", "number")}
    show.table(columns, name, formats=formats, **widget)


def link_to(step: Step) -> dict[str, Any] | None:
    """The link's values for this step typed in, if it is small enough to type."""
    right = step.labels == 1
    groups = (step.input_vectors, step.row_vectors[right], step.row_vectors[~right])
    if len(step.hidden) > MOST_NUMBERS or max(map(len, groups)) > MOST_VECTORS:
        return None
    texts = ["; ".join(", ".join(f"{x:z.5g}" for x in row) for row in each) for each in groups]
    if max(map(len, texts)) > link_format.MAX_TEXT:
        return None
    rate = f"{step.learning_rate:.5g}"
    values = {"view": "homework", "scoring": step.objective.name, "rate": rate}
    return values | dict(zip(EXAMPLE, texts, strict=True))


def parse_vectors(text: str, what: str) -> Typed:
    """Vectors on separate lines, in brackets or between semicolons. `what` names them in errors."""
    rows = [re.sub(r"[\[\]()]", " ", row).strip() for row in _BETWEEN_VECTORS.split(text)]
    vectors = [_numbers(row, what) for row in rows if row.strip(", ")]
    if len(vectors) > MOST_VECTORS or any(len(vector) > MOST_NUMBERS for vector in vectors):
        raise InputError(f"{what}: type at most {MOST_VECTORS} vectors of {MOST_NUMBERS} numbers.")
    return vectors


def _numbers(row: str, what: str) -> list[float]:
    if "." not in row and re.search(r"\d,\d", row) and re.search(r"\d,?\s+[-−–+.\d]", row):
        raise InputError(
            f"{what}: in “{row[:40]}” a comma could be a decimal mark. Write decimals with a "
            "point, such as 0.5, -0.2."
        )
    return [_number(piece, what) for piece in row.replace(",", " ").split()]


def _number(piece: str, what: str) -> float:
    above, slash, below = piece.translate(_MINUS).partition("/")
    try:
        value = float(above) / (float(below) if slash else 1)
    except (ValueError, ZeroDivisionError):
        value = np.nan
    if not abs(value) <= LARGEST:
        raise InputError(
            f"{what}: “{piece[:20]}” is not a number from -{LARGEST} to {LARGEST}. Type only "
            "numbers, such as 0.5, -1/3."
        )
    return value


def typed_step(
    inputs: Typed,
    right: Typed,
    wrong: Typed,
    learning_rate: float,
    loss: str = "negative",
) -> Step:
    """The step that scores the mean of `inputs` against `right` (label 1) and `wrong` (0)."""
    if not inputs:
        raise InputError("There is no input vector. Type its numbers, such as 0.5, -0.2.")
    objective = OBJECTIVES[loss]
    if objective.rows_are_words and len(right) != 1:
        raise InputError(f"A step guesses one real word. Type one vector for it, not {len(right)}.")
    if not right + wrong:
        raise InputError(f"The path has no {objective.row_name}. Type a vector for at least one.")
    sizes = sorted({len(vector) for vector in inputs + right + wrong})
    if len(sizes) > 1:
        raise InputError(
            f"One vector has {sizes[0]} numbers and another has {sizes[-1]}. Give them all the "
            "same number, with each vector on a line of its own."
        )
    labels = np.repeat([1.0, 0.0], [len(right), len(wrong)])
    rows = np.array(right + wrong)
    return step_on(objective, np.array(inputs), rows, labels, learning_rate)


class GradientCheck(NamedTuple):
    """Each array is (n + m, D): the n input vectors, and then the m scored ones."""

    analytic: np.ndarray
    numerical: np.ndarray

    @property
    def gap(self) -> float:
        """The largest difference between the two gradients."""
        return float(np.abs(self.analytic - self.numerical).max())

    @property
    def agrees(self) -> bool:
        """Whether that is no more than rounding explains."""
        return self.gap <= TOLERANCE * max(1.0, float(np.abs(self.analytic).max()))


def check_gradients(step: Step) -> GradientCheck:
    """A step's gradient by the chain rule, beside the same by central differences."""
    return GradientCheck(analytic_gradients(step), numerical_gradients(step))


def before_and_after(step: Step) -> tuple[np.ndarray, np.ndarray]:
    """Both are (n + m, D). Each input gets the whole of h's update, as in word2vec."""
    before = np.vstack([step.input_vectors, step.row_vectors])
    return before, before + np.vstack([*[step.input_update] * len(step.inputs), step.row_updates])


def listing(shown: Shown) -> Listing:
    return [
        Listed(typed_step, "Check the typed vectors, and label them."),
        *update(OBJECTIVES[shown.loss]),
        Listed(analytic_gradients, "The gradient by the formula."),
        Listed(numerical_gradients, "The gradient by nudging each number."),
    ]


def script(script: Script, shown: Shown) -> None:
    for name in EXAMPLE:
        script.listed(name, getattr(shown, name))
    script.add(
        """
        step = typed_step(inputs, right, wrong, $rate, $loss)
        print("loss:", step.loss)
        print("analytic:", *check_gradients(step).analytic[0])
        print("numerical:", *check_gradients(step).numerical[0])
        """,
        typed_step,
        check_gradients,
        rate=shown.learning_rate,
        loss=shown.loss,
    )


VIEW = View(
    "homework", "Check by hand", draw, listing, script, place=10, models=("skipgram", "cbow")
)
