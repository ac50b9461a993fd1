import numpy as np
import pytest

from w2v_app.views.analogies.one_analogy import parallelogram, project_sum
from w2v_app.views.analogies.score import relation_scores
from w2v_app.views.analogies.seeds import seed_grid
from w2v_app.views.real.sizes import size_bars
from w2v_app.views.real.sizes.model_size import GOOGLE_NEWS, Size
from w2v_app.wording import amount
from w2v_core.errors import byte_size
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.evaluate.scoring import Question, score_every_way
from w2v_core.vectors import Vectors

SQUARE = Vectors(["king", "man", "woman", "<b>queen"], [[0, 3], [-2, 0], [0, -1], [5, 0]])


def test_the_sum_ends_on_its_answer_and_words_stay_text():
    figure = parallelogram(project_sum(SQUARE, solve_analogy(SQUARE, "king - man + woman")))
    (end,) = figure.select_traces({"name": "where the sum ends"})
    words = figure.data[-1]
    assert (end.x[0], end.y[0]) == (words.x[3], words.y[3]) == (1, 0)
    assert words.text == ("king", "man", "woman", "&lt;b&gt;queen")


@pytest.mark.parametrize("dim", [1, 2, 30])
def test_the_whole_figure_is_in_view(dim):
    vectors = Vectors("abcdef", np.random.default_rng(1).normal(size=(6, dim)))
    figure = parallelogram(project_sum(vectors, solve_analogy(vectors, "a - b + c"), "f"))
    for axis in "xy":
        low, high = figure.layout[f"{axis}axis"].range
        assert all(low < value < high for trace in figure.data for value in trace[axis])


def test_each_seed_has_one_mark_that_names_it():
    right, wrong = seed_grid(["queen"] * 11 + ["<i>he", None], "queen").data
    assert right.customdata == tuple(range(11))
    assert (right.x[10], right.y[10]) == (0, 1)
    assert wrong.hovertext == ("seed 11: &lt;i&gt;he", "seed 12: no answer")


def test_a_relation_that_is_not_covered_gets_no_accuracy():
    questions = [
        Question("<i>absent", "a", "b", "c", "d"),
        Question("royal", "man", "woman", "king", "<b>queen"),
        Question("royal", "man", "woman", "king", "empress"),
    ]
    figure = relation_scores(score_every_way(SQUARE, questions, 4))
    usual, *_, untold, coverage = figure.data
    assert (usual.name, usual.x, usual.y) == ("3CosAdd", (1,), (1,))
    assert untold.y == (0,)
    assert coverage.x == (0, 0.5)
    assert figure.layout.yaxis.ticktext == ("&lt;i&gt;absent", "royal")


def test_sizes_are_on_a_log_scale_and_the_unrecorded_are_left_out():
    figure = size_bars(
        {"file": Size(words=8, dim=2, tables=None, rows={"input": 8}), "real": GOOGLE_NEWS}
    )
    file, real = figure.data
    assert figure.layout.xaxis.type == "log"
    assert dict(zip(file.y, file.x, strict=True)) == {
        "Vocabulary": 8,
        "Parameters": 16,
        "Memory": 64,
    }
    assert real.text == ("100 billion", "3 million", "1.8 billion", "7.2 GB", "600 billion")


def test_amounts_are_rounded_before_their_unit_is_chosen():
    assert [amount(n) for n in (16, 999_999, 999_999_999)] == ["16", "999,999", "1 billion"]
    assert [byte_size(n) for n in (64, 999_999, 12_345_678)] == ["64 bytes", "1 MB", "12.3 MB"]
