import re
from dataclasses import replace

import numpy as np
import pytest

from w2v_app.sources import recordings
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.analogies.seeds import answers_of, seed_grid, train_seeds
from w2v_core.errors import Stop
from w2v_core.models.replay import initial_vectors
from w2v_core.models.train import train
from w2v_core.vectors import Vectors

TOY = load_built_in("toy")
BRIEF = settings_for(TOY, epochs=3)


def test_a_hundred_seeds_are_one_job_shared_by_all(visit):
    page = visit("analogies", view="seeds", epochs=25).press("Train 100 times").finish()
    before, after = map(int, re.findall(r"training:\*\* (\d+) of 100", page.text))
    assert 10 <= before <= 30
    assert after > 60
    assert f"{after} of 100 seeds get it right: queen" in page.text
    assert list(page.set("others", True).app.dataframe[0].value.iloc[0])[1:] == [before, after]
    other = visit("analogies", view="seeds", epochs=25, seed=3, sum="he + rules")
    assert "of 100 seeds agree on king" in other.text


def test_the_toy_opens_on_a_recording_of_what_training_gives(visit):
    settings = settings_for(TOY, seed=0)
    kept = recordings.load(recordings.available()[recordings.seeds(TOY, settings, 100)], TOY)
    for seed in (0, 99):
        alone = train(TOY, replace(settings, seed=seed))
        np.testing.assert_allclose(kept["after"][seed].matrix, alone.vectors.matrix, atol=1e-3)
        np.testing.assert_array_equal(kept["before"][seed].matrix, initial_vectors(alone).matrix)
    right = [each.analogy("king - man + woman")[0][0] for each in kept["after"]].count("queen")
    page = visit("analogies", view="seeds")
    assert f"{right} of 100 seeds get it right" in page.text
    assert "Recorded" in page.text


def test_each_seed_has_one_mark_that_names_it():
    right, wrong = seed_grid(["queen"] * 11 + ["<i>he", None], "queen").data
    assert right.customdata == tuple(range(11))
    assert (right.x[10], right.y[10]) == (0, 1)
    assert wrong.hovertext == ("seed 11: &lt;i&gt;he", "seed 12: no answer")


def test_each_run_is_the_one_that_its_seed_gives_alone():
    reported = []
    runs = train_seeds(TOY, BRIEF, 3, reported.append)
    for seed in range(3):
        alone = train(TOY, replace(BRIEF, seed=seed))
        np.testing.assert_array_equal(runs.after[seed].matrix, alone.vectors.matrix)
        np.testing.assert_array_equal(runs.before[seed].matrix, initial_vectors(alone).matrix)
        assert answers_of(runs.after, "king - he")[seed] == alone.vectors.analogy("king - he")[0][0]
    assert reported == sorted(reported)
    assert reported[-1] == 1


def test_stopping_gives_no_partial_count():
    def stop(fraction):
        raise Stop

    with pytest.raises(Stop):
        train_seeds(TOY, BRIEF, 3, stop)


def test_a_run_whose_words_cancel_out_has_no_answer():
    runs = [Vectors("abc", [[1], [2], [1]]), Vectors("abc", [[1], [-2], [1]])]
    assert answers_of(runs, "a - b") == [None, "c"]
    assert answers_of(runs, "a + b + c") == [None, None]
