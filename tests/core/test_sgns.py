"""w2v_core/sgns.py: the whole algorithm in one file, tied to the engine's step."""

import ast
from pathlib import Path

import numpy as np
import pytest

from w2v_app.sources.corpora import KNOWN_ANALOGIES, load_built_in
from w2v_core import sgns
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.step import compute_step


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize("negatives", [[], [2, 3], [3, 3, 0]])
def test_its_update_is_the_engines(negatives, tied):
    ours, engines = np.tile(np.random.default_rng(0).normal(size=(2, 5, 4)), (2, 1, 1, 1))
    second = 0 if tied else 1
    sgns.update(ours[0], ours[second], 0, 1, negatives, 0.3)
    rows, labels = np.array([1, *negatives]), np.eye(1 + len(negatives))[0]
    tables = engines[0], engines[second]
    compute_step(NegativeSampling, *tables, np.array([0]), rows, labels, 0.3).apply(*tables)
    assert ours == pytest.approx(engines, abs=1e-12)


def test_it_runs_by_itself_on_numpy_alone(python, tmp_path):
    source = Path(sgns.__file__).read_text("utf-8")
    imports = [
        node for node in ast.parse(source).body if isinstance(node, ast.Import | ast.ImportFrom)
    ]
    assert list(map(ast.unparse, imports)) == [
        "from collections import Counter",
        "import numpy as np",
    ]
    printed = python(sgns.__file__, cwd=tmp_path, variables={"PYTHONPATH": ""}).communicate()
    assert printed == ("king - man + woman = queen\n", "")


def test_with_two_tables_it_finds_the_analogies_of_the_village():
    village = load_built_in("village")
    sentences = list(map(village.sentence_tokens, range(village.n_sentences)))
    vectors = sgns.train(sentences, dim=16, epochs=1, learning_rate=0.1, subsample=3e-3)
    asked = [each for relation in KNOWN_ANALOGIES["village"].values() for each in relation]
    assert np.mean([sgns.analogy(vectors, a, b, c) == d for a, b, c, d in asked]) > 0.7


def test_no_subsampling_is_written_0_and_an_empty_vocabulary_is_refused():
    text = [["a", "b", "c"]] * 5
    off, idle = (sgns.train(text, dim=2, subsample=t) for t in (0, 1))
    assert np.array_equal(off["a"], idle["a"])
    with pytest.raises(ValueError, match="min_count"):
        sgns.train(text, min_count=6)
