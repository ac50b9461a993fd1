import gzip
import pickle
import struct

import numpy as np
import pytest

import w2v_core as w2v
from w2v_core.files.streams import Upload
from w2v_core.io.vectors.load import open_vectors

UNSEEN = ["landladies", "náhodný", "日本語", "x"]
TABLE = np.arange(14, dtype="f4").reshape(7, 2)


def fasttext_file(*, labels=0, longest=3, buckets=5, pruned=-1, quantized=False, version=12):
    """Two words and five buckets."""
    model = 3 if labels else 2
    settings = struct.pack("<12id", 2, 5, 1, 1, 5, 1, 2, model, buckets, 3, longest, 100, 1e-4)
    entries = [b"a\0" + struct.pack("<qb", 256, 0), b"bc\0" + struct.pack("<qb", 7, 0)]
    entries += [b"__label__x\0" + struct.pack("<qb", 1, 1)] * labels
    dictionary = struct.pack("<3i2q", 2 + labels, 2, labels, 263, pruned) + b"".join(entries)
    table = struct.pack("<?2q", quantized, 2 + buckets, 2) + TABLE.tobytes()
    return struct.pack("<2i", 793712314, version) + settings + dictionary + table


@pytest.mark.parametrize(
    "name", ["crime-and-punishment", "cp852_fasttext", "non_ascii_fasttext", "toy-model"]
)
def test_known_and_unseen_words_equal_gensims(name, gensim, datapath):
    path = datapath(f"{name}.bin")
    peer = gensim.models.fasttext.load_facebook_vectors(str(path))
    packed = Upload("model.gz", gzip.compress(path.read_bytes()))
    for ours in (w2v.load_vectors(path, mmap=True), w2v.load_vectors(packed)):
        assert list(ours) == peer.index_to_key
        assert ours.counts.tolist() == peer.expandos["count"].tolist()
        assert np.allclose(ours.matrix, peer.vectors, atol=1e-6)
        assert np.allclose(pickle.loads(pickle.dumps(ours))[UNSEEN], peer[UNSEEN], atol=1e-6)
    few = w2v.load_vectors(packed, first=5)
    assert (few[[*few, *UNSEEN]] == ours[[*ours.words[:5], *UNSEEN]]).all()


@pytest.mark.parametrize("given", [{"longest": 0}, {"version": 11}])
def test_a_classifier_gives_its_words_without_its_labels(given):
    vectors = w2v.load_vectors(Upload("a.bin", fasttext_file(labels=1, **given)))
    assert (vectors.words, vectors.count("a"), vectors.compose) == (("a", "bc"), 256, None)
    assert (vectors.matrix == TABLE[:2]).all()
    assert "classifier" in vectors.notes[0]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"quantized": True}, "quantized"),
        ({"pruned": 0}, "quantized"),
        ({"version": 13}, "format 13"),
        ({"buckets": 2_000_000_000}, "too large.*.vec"),
        ({"buckets": 40_000_000}, "cut off"),
        ({"longest": 500}, "up to 500 characters"),
    ],
)
def test_what_cannot_be_read_says_why(given, message):
    with pytest.raises(w2v.InputError, match=message):
        w2v.load_vectors(Upload("a.bin", fasttext_file(**given)))


def test_a_file_cut_anywhere_is_refused():
    whole = fasttext_file()
    assert open_vectors(Upload("a.bin", whole)).format == "fasttext"
    for end in range(4, len(whole)):
        with pytest.raises(w2v.InputError, match="cut off"):
            w2v.load_vectors(Upload("a.bin", whole[:end]))
