from dataclasses import replace

import numpy as np
import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.analogies.seeds import answers_of, train_seeds
from w2v_core.errors import Stop
from w2v_core.models.replay import initial_vectors
from w2v_core.models.train import train
from w2v_core.vectors import Vectors

TOY = load_built_in("toy")
BRIEF = settings_for(TOY, epochs=3)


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
