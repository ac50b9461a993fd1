import pytest

from w2v_app.sources.corpora import load_built_in
from w2v_app.sources.recipes import settings_for
from w2v_core.analysis.sizes import GOOGLE_NEWS, Size, size_of
from w2v_core.training.train import train

TOY = load_built_in("toy")


@pytest.mark.parametrize(("tied", "parameters"), [(True, 16), (False, 32)])
def test_the_toy_by_hand(tied, parameters):
    model = train(TOY, settings_for(TOY, tied=tied, epochs=3))
    size = size_of(model.vectors, model)
    assert size == Size(tokens=12, words=8, dim=2, parameters=parameters, pairs=16)
    assert size.memory == 4 * parameters
    assert size_of(model.vectors) == Size(words=8, dim=2, parameters=16)


def test_what_is_only_a_record_of_the_run_is_no_parameter():
    svd = train(TOY, settings_for(TOY, "svd"))
    assert size_of(svd.vectors, svd) == Size(tokens=12, words=8, dim=2, parameters=16)
    fasttext = train(TOY, settings_for(TOY, "fasttext", epochs=1))
    rows = 8 + len(fasttext.tables["buckets"]) + 8
    assert size_of(fasttext.vectors, fasttext).parameters == 2 * rows


def test_google_news_in_training():
    assert (GOOGLE_NEWS.parameters, GOOGLE_NEWS.memory, GOOGLE_NEWS.pairs) == (1.8e9, 7.2e9, 6e11)
