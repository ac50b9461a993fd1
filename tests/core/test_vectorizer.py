import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import w2v_core as w2v

TOPICS = (["king", "queen", "crown", "castle"], ["horse", "foal", "hay", "stable"])
DRAW = np.random.default_rng(0)
LABELS = np.arange(40) % 2
TEXTS = [" ".join(DRAW.choice(TOPICS[label], 5)).capitalize() + "." for label in LABELS]
VECTORS = w2v.train(TEXTS, model="svd", dim=3).vectors


def test_a_grid_search_trains_in_each_fold_and_its_best_pipeline_pickles():
    pipeline = make_pipeline(w2v.TextVectorizer(model="svd"), LogisticRegression())
    search = GridSearchCV(pipeline, {"textvectorizer__dim": [2, 3]}, cv=2, error_score="raise")
    best = pickle.loads(pickle.dumps(search.fit(TEXTS, LABELS).best_estimator_))
    assert best.predict(["The QUEEN", "a foal"]).tolist() == [0, 1]
    assert best[0].vectors_.dim == search.best_params_["textvectorizer__dim"]


@pytest.mark.parametrize("column", ["text", ["text"]])
def test_it_takes_a_column_and_names_its_features(column):
    frame = pd.DataFrame({"text": TEXTS, "year": 1900}, index=range(100, 140))
    step = make_column_transformer((w2v.TextVectorizer(VECTORS), column))
    found = step.set_output(transform="pandas").fit_transform(frame)
    assert list(found.columns) == [f"textvectorizer__d{number}" for number in (1, 2, 3)]
    assert (found.index == frame.index).all()
    assert (found.to_numpy() == VECTORS.embed(TEXTS)).all()


def test_given_vectors_are_shared_by_clones_and_need_no_fitting():
    step = clone(w2v.TextVectorizer(vectors=VECTORS))
    assert step.vectors is VECTORS
    assert (make_pipeline(step).transform(TEXTS) == VECTORS.embed(TEXTS)).all()
    with pytest.raises(NotFittedError):
        w2v.TextVectorizer().transform(TEXTS)


@pytest.mark.parametrize("texts", [TEXTS, [text.split() for text in TEXTS], [["a.txt", "b"]] * 2])
def test_fitting_a_generator_gives_what_fitting_a_list_does(texts):
    step = w2v.TextVectorizer(model="fasttext", dim=3, epochs=1, reading={"keep_case": True})
    assert (step.fit_transform(iter(texts)) == clone(step).fit(texts).transform(texts)).all()
    assert step.vectors_.reading.keep_case


@pytest.mark.parametrize(
    "check",
    [  # check_estimator runs none on a transformer of text. These are the ones that need no table.
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_get_params_invariance",
        "check_set_params",
        "check_transformers_unfitted",
        "check_get_feature_names_out_error",
    ],
)
def test_scikit_learns_checks(check):
    getattr(estimator_checks, check)("TextVectorizer", w2v.TextVectorizer())
