from dataclasses import replace

import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.real.sizes.model_size import GOOGLE_NEWS, Size, size_of
from w2v_core.models.train import MODELS, train

TOY = load_built_in("toy")


@pytest.mark.parametrize(("tied", "parameters"), [(True, 16), (False, 32)])
def test_the_toy_by_hand(tied, parameters):
    model = train(TOY, settings_for(TOY, tied=tied, epochs=3))
    size = size_of(model.vectors, model)
    assert (size.tokens, size.words, size.dim, size.pairs) == (12, 8, 2, 16)
    assert (size.tables, size.parameters) == (2 - tied, parameters)
    assert size.memory == 4 * parameters
    assert size_of(model.vectors) == Size(words=8, dim=2, tables=None, rows={"input": 8})


@pytest.mark.parametrize("given", [*({"model": name} for name in MODELS), {"loss": "hierarchical"}])
def test_the_parameters_are_the_numbers_that_were_trained_whatever_a_file_keeps(given):
    model = train(TOY, settings_for(TOY, **given))
    names = ("input", "output", "input_bias", "output_bias")
    trained = sum(model.tables[name].size for name in names if name in model.tables)
    assert size_of(model.vectors, model).parameters == trained
    kept = {name: table for name, table in model.tables.items() if name != "output"}
    assert size_of(model.vectors, replace(model, tables=kept)).parameters == trained


def test_google_news_in_training():
    assert (GOOGLE_NEWS.parameters, GOOGLE_NEWS.memory, GOOGLE_NEWS.pairs) == (1.8e9, 7.2e9, 6e11)
