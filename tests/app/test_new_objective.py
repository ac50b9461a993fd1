"""A new objective is one new file: the hinge loss of docs/extending.md.

The registry is filled on import, so the `check_…` functions run in a process of their own, where
the objectives' package has one more folder on its path.
"""

import json
import re

import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.training.homework import check_gradients
from w2v_app.widgets.views import views_of
from w2v_core import Replay, load_model, train
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.step import step_on
from w2v_core.models.train import is_small_run

WITH_ONE_MORE_FOLDER = """
import sys
from importlib.machinery import PathFinder
import pytest

folder, checks = sys.argv[1:]

class Finder:
    def find_spec(name, path, target=None):
        if name == "w2v_core.models.objectives":
            spec = PathFinder.find_spec(name, path)
            spec.submodule_search_locations.append(folder)
            return spec

sys.meta_path.insert(0, Finder)
options = "-n0 -q --tb=short --show-capture=no -p no:cacheprovider -o python_functions=check_that"
sys.exit(pytest.main([checks, f"--basetemp={folder}-temp", *options.split()]))
"""


def test_the_manuals_objective_works_everywhere(repository, python, tmp_path):
    manual = (repository / "docs" / "extending.md").read_text("utf-8")
    source = re.search(r"## An objective\n.*?```python\n(.*?)```", manual, re.DOTALL)[1]
    (folder := tmp_path / "objectives").mkdir()
    (folder / "hinge.py").write_text(source, "utf-8")
    utf8 = {"variables": {"PYTHONUTF8": "1"}, "encoding": "utf-8"}
    run = python("-c", WITH_ONE_MORE_FOLDER, folder, __file__, **utf8)
    out, err = run.communicate(timeout=600)
    assert run.returncode == 0, out + err
    assert "hinge" not in OBJECTIVES


def check_that_a_small_text_gives_useful_vectors():
    toy = load_built_in("toy")
    model = train(toy, settings_for(toy, loss="hinge"))
    assert Replay(toy, model).exact
    assert model.history.loss[-1] < 0.5 * model.history.loss[0]
    assert {word for word, _ in model.vectors.neighbors("king", 2)} == {"queen", "man"}


def check_that_a_large_text_gives_useful_vectors():
    village = load_built_in("village")
    settings = settings_for(village, loss="hinge", epochs=2)
    assert not is_small_run(village.n_tokens, settings)
    vectors = train(village, settings).vectors
    for word, partner in [("king", "queen"), ("castle", "palace"), ("he", "she")]:
        assert partner in dict(vectors.neighbors(word, 2))


@pytest.mark.parametrize("inputs", [1, 3])
def check_that_the_gradient_is_that_of_the_loss(inputs):
    random = np.random.default_rng(0)
    hidden, rows = random.normal(size=(inputs, 5)), 3 * random.normal(size=(9, 5))
    middling = np.argsort(rows @ hidden.mean(axis=0))[4]
    step = step_on(OBJECTIVES["hinge"], hidden, rows, np.eye(9)[middling])
    assert 0 < np.count_nonzero(step.g) < 9  # scores on both sides of the margin
    assert check_gradients(step).gap < 1e-7


def check_that_it_is_a_flag(w2v):
    assert "hinge" in w2v("train", "--help").out
    w2v("train", "toy", "--loss", "hinge", "--model", "cbow", "-o", "hinge.w2v")
    assert load_model("hinge.w2v").settings.objective.title == "Hinge loss"


def check_that_it_is_in_the_sidebar_and_one_step_shows_its_own_numbers(visit):
    page = visit("training", view="step", epochs=9, epoch=2, step=3, code=1)
    assert "hinge" in page.app.sidebar.selectbox(key="loss").options
    assert "Hinge loss" in [button.label for button in page.app.button]
    page.set("loss", "hinge")

    rows = page.app.dataframe[0].value
    real, *negatives = scores = rows["dot product h·u"].tolist()
    assert rows["loss"].tolist() == pytest.approx([0, *(1 - real + each for each in negatives)])
    assert rows["g"].tolist() == pytest.approx([0.5, -0.25, -0.25])  # the rate is 0.25 by now
    prose = "".join(each.value for each in page.app.main.markdown)
    assert OBJECTIVES["hinge"].formula in prose
    assert "=" + "+".join(f"{loss:.3f}" for loss in rows["loss"]) + "=" in prose
    assert not re.search("σ|sigma|probability|chance", prose + "".join(rows.columns))
    assert len(json.loads(page.charts[0].proto.spec)["data"]) > 3

    *sources, script = (block.value for block in page.app.code)
    assert any("np.sign(Hinge.losses" in source for source in sources)
    printed = []
    exec(script, {"print": lambda *values: printed.append(values)})
    assert [line[1] for line in printed] == pytest.approx([*scores, rows["loss"].sum()])

    page.follow("Check this step by hand")
    assert page.app.dataframe[0].value["loss"].sum() == pytest.approx(printed[-1][1], abs=1e-3)
    assert "They agree" in page.text


def check_that_a_step_past_the_margin_is_said_to_move_nothing(visit):
    page = visit("training", view="step", loss="hinge", epoch=80)
    assert any("nothing moves" in page.set("step", step).text for step in range(1, 17))


def check_that_a_long_run_is_not_said_to_be_small_or_batched(visit):
    page = visit("training", view="step", corpus="village", loss="hinge", epochs=1, code=1)
    if not page.charts:
        page.press("Train").finish()
    assert "too long to repeat" in page.text
    assert "This loss has no batched form" in page.set("view", "epochs").text


def check_that_it_has_a_cost(visit):
    page = visit("training", view="cost")
    assert {each.label: each.value for each in page.app.metric}["Hinge loss"] == "3 rows a guess"
    assert "Hinge loss" in page.charts[0].proto.spec


@pytest.mark.parametrize(
    ("page", "view"), [*(("training", view) for view in views_of("training")), ("real", "sizes")]
)
def check_that_the_view_draws_with_its_code(visit, page, view):
    drawn = visit(page, view=view, loss="hinge", epochs=3, code=1)
    assert not drawn.app.error
    assert drawn.app.code
