import copy
import inspect
import pickle
import re

import pytest

import w2v_core as w2v
from w2v_core.gensim_names import ATTRIBUTES, KEYWORDS

MODEL = w2v.train(["he is the king", "she is the queen"], model="fasttext", dim=3, epochs=1)
OWNERS = {"w2v_core": [w2v], "Model": [MODEL, w2v.Model], "Vectors": [MODEL.vectors, w2v.Vectors]}
CALLS = {
    "training": [lambda **given: w2v.train(["a b"], **given), w2v.FastText, w2v.TextVectorizer],
    "queries": [MODEL.vectors.neighbors, MODEL.vectors.analogy],
    "loading": [lambda **given: w2v.load_vectors("a.bin", **given)],
    "saving": [lambda **given: w2v.save_vectors(MODEL.vectors, "a.bin", **given)],
}


@pytest.mark.parametrize("owner", ATTRIBUTES)
def test_an_attribute_of_gensims_is_missing_and_its_error_gives_ours(owner):
    for thing in OWNERS[owner]:
        for name, ours in ATTRIBUTES[owner].items():
            assert not hasattr(thing, name)
            with pytest.raises(AttributeError, match=re.escape(ours)):
                getattr(thing, name)
        with pytest.raises(AttributeError, match=r"no attribute 'nothing'$"):
            _ = thing.nothing


@pytest.mark.parametrize("job", KEYWORDS)
def test_a_keyword_of_gensims_is_refused_with_ours(job):
    for call in CALLS[job]:
        for name, ours in KEYWORDS[job].items():
            with pytest.raises(w2v.InputError, match=re.escape(ours)):
                call(**{name: 1})


def test_every_name_that_is_advised_exists():
    things = {"w2v": w2v, "model": MODEL, "vectors": MODEL.vectors}
    calls = (w2v.train, w2v.read_corpus, w2v.load_vectors, w2v.save_vectors, w2v.solve_analogy)
    keywords = {
        name for call in (*calls, w2v.FastText) for name in inspect.signature(call).parameters
    }
    for table in (*ATTRIBUTES.values(), *KEYWORDS.values()):
        for ours in table.values():
            for thing, name in re.findall(r"\b(w2v|model|vectors)\.(\w+)", ours):
                assert hasattr(things[thing], name), ours
            assert set(re.findall(r"(\w+)=", ours)) <= keywords, ours


@pytest.mark.parametrize(
    "again", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_model_and_its_subwords_can_be_copied_and_pickled(again):
    assert (again(MODEL).vectors["kings"] == again(MODEL.vectors)["kings"]).all()
    assert again(MODEL).settings == MODEL.settings
