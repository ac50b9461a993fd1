"""Whatever a program passes, a public name gives a finite result or an InputError."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

import w2v_core as w2v

TEXTS = ["he is the king", "she is the queen"]
CORPUS = w2v.read_corpus(TEXTS)
QUICK = {"dim": 2, "epochs": 1}
VECTORS = {
    "file": w2v.Vectors(["king", "queen", "pad", "he_is"], [[1, 0], [1, 1], [0, 0], [0, 2]]),
    "ids": w2v.Vectors([1, 2, 3], [[1, 0], [1, 1], [0, 1]]),
    "subwords": w2v.train(CORPUS, model="fasttext", **QUICK).vectors,
}
ODD = [
    *(None, True, 0, -1, 2, 1.5, float("nan"), b"king", object(), print, slice(2), {"king": 1}),
    *("", " ", "?!", "zzz", "pad", "\0", "\ud800", "king", {"king"}, range(3)),
    *([], [""], [[]], [None], [1, 2], [0, 0], [1.0, np.nan], [np.inf, 1], [1e300, 1], [b"a"]),
    *(["king", None], ["king", 1], ["zzz"], ["pad"] * 3, [["king"], "queen"], [[["king"]]]),
    *([[1.5]], [[1, 2], [3]], np.array(1), np.array("king"), np.zeros((2, 2)), np.zeros((2, 0))),
    *(np.array([1j, 2]), pd.Series(["king", None]), pd.Series([], dtype=object), pd.DataFrame()),
    *(pd.DataFrame({"a": TEXTS, "b": TEXTS}), CORPUS, w2v.SkipGram),
]
QUERIES = {
    "index": lambda v, x: v[x],
    "in": lambda v, x: x in v,
    "count": lambda v, x: v.count(x),
    "similarity": lambda v, x: v.similarity(x, x),
    "neighbors": lambda v, x: v.neighbors(x),
    "neighbors n": lambda v, x: v.neighbors(v.words[0], x),
    "analogy": lambda v, x: v.analogy(x),
    "odd_one_out": lambda v, x: v.odd_one_out(x),
    "subset": lambda v, x: v.subset(x).embed(TEXTS),
    "first": lambda v, x: v.first(x).embed(TEXTS),
    "embed": lambda v, x: v.embed(x),
    "embed in a list": lambda v, x: v.embed([x]),
    "transform": lambda v, x: w2v.TextVectorizer(v).transform(x),
}
OTHERS = {
    "words": lambda x: w2v.Vectors(x, np.eye(2)).embed(TEXTS),
    "matrix": lambda x: w2v.Vectors(["a", "b"], x).embed(["a"]),
    "counts": lambda x: w2v.Vectors(["a", "b"], np.eye(2), counts=x).embed(["a"]),
    "no words": lambda x: w2v.Vectors([], np.zeros((0, 2))).embed(x),
    "from_frame": w2v.Vectors.from_frame,
    "from_gensim": w2v.Vectors.from_gensim,
    "train": lambda x: w2v.train(x, **QUICK),
    "train settings": lambda x: w2v.train(CORPUS, x, **QUICK),
    **{
        f"train {name}": lambda x, name=name: w2v.train(CORPUS, **QUICK | {name: x})
        for name in ("model", "dim", "start_from")
    },
    "recommended": w2v.recommended,
    "preview": w2v.preview,
    "fit": lambda x: w2v.TextVectorizer(**QUICK).fit_transform(x),
    **{
        f"vectorizer {name}": lambda x, name=name: w2v.TextVectorizer(**{name: x}).fit(["a"])
        for name in ("vectors", "reading", "settings")
    },
    "load_vectors": w2v.load_vectors,
    "load_vectors first": lambda x: w2v.load_vectors("a.npy", x, words=["a", "b"]),
    "load_vectors words": lambda x: w2v.load_vectors("a.npy", words=x),
    "load_model": w2v.load_model,
    "save_vectors": lambda x: w2v.save_vectors(x, "a.txt"),
    "save_vectors target": lambda x: w2v.save_vectors(VECTORS["file"], x),
    "save_vectors format": lambda x: w2v.save_vectors(VECTORS["file"], "a.txt", x),
}


def faults_of(call):
    faults = []
    for argument in ODD:
        try:
            with suppress(w2v.InputError):
                result = call(argument)
                assert "nan" not in repr(getattr(result, "matrix", result))
        except Exception as error:
            faults.append(f"{argument!r:.40}: {error!r:.100}")
    return faults


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", QUERIES)
@pytest.mark.parametrize("kind", VECTORS)
def test_a_query(name, kind):
    assert faults_of(lambda argument: QUERIES[name](VECTORS[kind], argument)) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", OTHERS)
def test_making_and_saving_vectors(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.save("a.npy", np.eye(2))
    assert faults_of(OTHERS[name]) == []


@pytest.mark.parametrize("kind", ["file", "ids"])
def test_a_text_with_no_known_word_is_all_zeros_and_has_no_neighbors(kind):
    vectors = VECTORS[kind]
    assert vectors.embed([]).shape == (0, 2)
    assert vectors.embed(["", "?!", "zzz pad", "\0"]).tolist() == [[0, 0]] * 4
    with pytest.raises(w2v.InputError, match="no known word"):
        vectors.neighbors(vectors.embed(""))
