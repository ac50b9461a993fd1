import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus
from w2v_core.io.vectors.load import open_vectors
from w2v_core.model import load_model, model_to_bytes, save_model
from w2v_core.models.train import MODELS, recommended, train
from w2v_core.settings import Settings

FILES = Path(__file__).parents[1] / "files" / "vectors"
CORPUS = read_corpus(
    ["the king rules the well-known café"] * 3 + ["the queen rules"] * 3 + ["a jester"]
)


def trained(name="skipgram"):
    epochs = {"epochs": 2} if "epochs" in MODELS[name].options() else {}
    given = {"dim": 3, "min_count": 3, "stop_words": ("the",), **epochs}
    return train(CORPUS, recommended(CORPUS, name, **given))


MODEL = trained()
SAVED = model_to_bytes(MODEL)
HEADER = json.loads(zipfile.ZipFile(io.BytesIO(SAVED)).read("header.json"))


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def changed(parts=None, compression=zipfile.ZIP_STORED, **header):
    """The saved file with some parts, or some of its header, replaced."""
    parts = {"header.json": json.dumps(HEADER | header), **(parts or {})}
    source, stream = zipfile.ZipFile(io.BytesIO(SAVED)), io.BytesIO()
    with zipfile.ZipFile(stream, "w", compression) as archive:
        for name in source.namelist():
            archive.writestr(name, parts.get(name, source.read(name)))
    return stream.getvalue()


@pytest.mark.parametrize("name", MODELS)
def test_every_model_comes_back_whole_and_saves_to_the_same_bytes(name, tmp_path):
    model = trained(name)
    model.save(tmp_path / "m.w2v")
    back = load_model(tmp_path / "m.w2v")
    assert (back.settings, back.history, back.source) == (
        model.settings,
        model.history,
        model.source,
    )
    assert back.tables.keys() == model.tables.keys()
    assert all(np.array_equal(back.tables[key], model.tables[key]) for key in model.tables)
    assert back.vectors.neighbors("King") == model.vectors.neighbors("king")
    assert model_to_bytes(back) == (tmp_path / "m.w2v").read_bytes()
    if model.vectors.compose:
        assert (back.vectors.vector("kings") == model.vectors.vector("kings")).all()


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("Jester", "too rare, seen 1 of the 3 times needed"),
        ("The", "stop word"),
        ("qeen", "never seen in the text. Did you mean queen"),
    ],
)
def test_a_loaded_model_says_why_a_word_is_missing(word, reason):
    with pytest.raises(InputError, match=reason):
        load_model(Upload("m.w2v", SAVED)).vectors.neighbors(word)


@pytest.mark.parametrize("typed", ["King - Queen + Well-Known", "king-queen+well‑known"])
def test_signs_survive_the_corpus_way_of_reading_words(typed):
    assert MODEL.vectors.terms(typed) == [(1, "king"), (-1, "queen"), (1, "well-known")]
    assert MODEL.vectors.terms("- king") == [(-1, "king")]


def test_a_compact_file_holds_int8_and_what_it_is_about(tmp_path):
    table = np.random.default_rng(0).normal(size=(5, 3)).astype("f4") * np.c_[[1e3, 1, 1e-3, 1, 0]]
    about = {"license": "CC BY-SA", "scores": {"analogies": np.float32(0.5)}}
    path = tmp_path / "m.w2v"
    save_model(replace(MODEL, tables={"input": table}, about=about), path, compact=True)
    opened = open_vectors(path)
    assert (opened.about, opened.settings["model"]) == (about, "skipgram")
    assert np.load(path)["tables/input"].dtype == np.int8
    assert (abs(opened.vectors.matrix - table) <= abs(table).max(1, keepdims=True) / 250).all()
    with pytest.raises(InputError, match="not among the 5 commonest"):
        opened.vectors.vector("jester")


REFUSED = {
    "version 2.*Upgrade": changed(version=2),
    "“bert”.*Upgrade": changed(model="bert"),
    "“warp”.*Upgrade": changed(settings={"warp": 1}),
    "Dimensions must be": changed(settings={"dim": -1}),
    "wrong history": changed(history={"trainer": "pairs", "seconds": "x"}),
    "packed again": changed(compression=zipfile.ZIP_DEFLATED),
    "not a plain array": changed({"tables/input.npy": npy(np.array([print]))}),
    "not as long": changed(
        {"counts.npy": npy(np.zeros(5)).replace(b"(5,), }     ", b"(999999,), }")}
    ),
    "one row each": changed({"tables/input.npy": npy(np.zeros((2, 3)))}),
    "wrong input": changed({"tables/input.npy": npy(np.full((5, 3), np.nan))}),
    "too large": changed({"header.json": "[]," * 600_000}),
    "damaged.*recursion": changed({"vocabulary.json": "[" * 100_000}),
    "damaged.*CRC": SAVED.replace(b"queen", b"qveen"),
    "cut off": SAVED[:-40],
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_faulty_model_file_is_refused_by_cause(message):
    with pytest.raises(InputError, match=message):
        open_vectors(Upload("m.w2v", REFUSED[message]))


def test_an_oversized_or_diverged_model_is_refused():
    with pytest.raises(InputError, match="too large"):
        open_vectors(Upload("m", SAVED), most_bytes=len(SAVED) - 1)
    with pytest.raises(InputError, match="not numbers"):
        model_to_bytes(replace(MODEL, tables={"input": np.full((5, 3), np.inf)}))


def opens_or_is_refused(data):
    try:
        vectors = load_model(Upload("m.w2v", data)).vectors
    except InputError:
        return True
    return (vectors.matrix == MODEL.vectors.matrix).all()


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.integers(0, 900), st.integers(0, 255), st.booleans())
def test_a_changed_byte_never_changes_the_vectors(place, byte, from_end):
    data = bytearray(SAVED)
    data[-place if from_end else place] = byte
    assert opens_or_is_refused(bytes(data))


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from(sorted(HEADER)), JSON, st.integers(0, 30))
def test_any_header_opens_or_is_refused(key, value, choice):
    if isinstance(HEADER[key], dict) and choice < len(HEADER[key]):
        value = HEADER[key] | {sorted(HEADER[key])[choice]: value}
    assert opens_or_is_refused(changed(**{key: value}))


@pytest.mark.parametrize(
    ("name", "word", "vector"),
    [
        ("skipgram", "king", [-0.28475, -0.32488, -0.2175]),
        ("cbow", "king", [-0.28203, -0.32291, -0.21005]),
        ("fasttext", "kings", [-0.061537, 0.044222, 0.040048]),
        ("glove", "king", [-0.016313, 0.18517, 0.1677]),
        ("svd", "king", [0.97473, -0.004745, 0.22333]),
    ],
)
def test_files_saved_in_version_1_still_open(name, word, vector):
    """Never write these files again: they stand for those that users have saved."""
    model = load_model(FILES / f"version-1-{name}.w2v")
    assert (model.settings.name, model.settings.dim, model.settings.stop_words) == (
        name,
        3,
        ("the",),
    )
    assert model.vocabulary.words == ("rules", "café", "king", "queen", "well-known")
    assert (model.vocabulary.left_out["jester"], model.source.tokens) == (1, 29)
    assert model.vectors.vector(word) == pytest.approx(vector, rel=1e-4)


def test_a_compact_file_saved_in_version_1_still_opens():
    compact, full = (open_vectors(FILES / f"version-1-{n}.w2v") for n in ("compact", "skipgram"))
    assert compact.about == {"license": "none"}
    assert compact.vectors.unit() == pytest.approx(full.vectors.unit(), abs=0.01)


def test_a_model_is_not_saved_under_another_format_s_ending(tmp_path):
    with pytest.raises(InputError, match="save_vectors"):
        trained().save(tmp_path / "vectors.txt")
    assert not list(tmp_path.iterdir())


def test_every_model_on_offer_can_be_named_by_a_file():
    assert MODELS.items() <= Settings.by_name.items()


def test_saving_does_not_replace_a_model_of_a_later_release(tmp_path):
    (path := tmp_path / "m.w2v").write_bytes(changed(model="bert"))
    with pytest.raises(InputError, match="would be lost"):
        MODEL.save(path)
    MODEL.save(path, force=True)
    MODEL.save(path)
    assert path.read_bytes() == SAVED
