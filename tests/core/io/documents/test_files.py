import bz2
import gzip
import io
import lzma
import textwrap
import unicodedata
import zipfile
from dataclasses import replace

import pytest

from w2v_core import limits
from w2v_core.errors import InputError, Stop
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_corpus, read_text

CLEAN = (
    "The café opens early, and the king doesn't mind.\n"
    "The queen rules the town from the café.\n"
    "A man works; a woman works too.\n"
)
FOLDER = {
    "whig/1841-tyler.txt": b"Tyler spoke.",
    "whig/1849 Taylor.TXT.gz": gzip.compress(b"Taylor spoke."),
    "other/polk_18450304.txt": "Polk’s café spoke to the naïve crowd.".encode("utf-16"),
    "other/scan.pdf": b"%PDF-1.4",
    "other/photo.png": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(50),
    "index.csv": b"file,year\ntyler.txt,1841\npolk.txt,1845\n",
    ".DS_Store": b"hidden words",
    "__MACOSX/whig/x.txt": b"hidden words",
}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


SAVED = {
    "clean.txt": CLEAN.encode(),
    "windows.txt": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "notepad.txt": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "curly.txt": CLEAN.replace("'", "’").encode("utf-8-sig"),
    "decomposed.txt": unicodedata.normalize("NFD", CLEAN).encode(),
    "wrapped.txt": textwrap.fill(CLEAN, 34).encode(),
    "no-ending": CLEAN.encode(),
    "clean.txt.gz": gzip.compress(CLEAN.encode()),
    "clean.bz2": bz2.compress(CLEAN.encode()),
    "clean.TXT.XZ": lzma.compress(CLEAN.encode()),
    "clean.zip": zipped({"clean.txt": CLEAN}),
}


@pytest.mark.parametrize("name", SAVED)
def test_however_it_was_saved(name, tmp_path):
    (tmp_path / name).write_bytes(SAVED[name])
    for source in (Upload(name, SAVED[name]), tmp_path / name, [str(tmp_path / name)]):
        corpus = read_corpus(source)
        counts = dict(zip(corpus.words, corpus.counts, strict=True))
        assert (corpus.n_tokens, corpus.n_sentences, len(corpus.words)) == (24, 3, 17)
        assert (counts["the"], counts["café"], counts["doesn't"]) == (5, 2, 1)


def test_encodings_are_reported_and_can_be_overridden():
    corpus = read_corpus([Upload(name, SAVED[name]) for name in ("windows.txt", "clean.txt")])
    assert corpus.encodings == {"clean.txt": "utf-8", "windows.txt": "windows-1252"}
    assert "Read as windows-1252: windows.txt." in corpus.notes
    assert read_corpus(Upload("a", "да".encode("koi8-r")), encoding="koi8-r").words == ("да",)
    with pytest.raises(InputError, match=r"windows\.txt is not utf-8"):
        read_corpus(Upload("windows.txt", SAVED["windows.txt"]), encoding="utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match="not an encoding"):
            read_corpus(Upload("a", b"a"), encoding=name)


def test_a_folder_and_its_zip_give_the_same_documents(tmp_path):
    for name, content in FOLDER.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    corpus = read_corpus(tmp_path)
    assert corpus.columns == {
        "name": ("polk_18450304", "1841-tyler", "1849 Taylor"),
        "folder": ("other", "whig", "whig"),
        "year": (1845, 1841, 1849),
    }
    for name in ("scan.pdf is damaged", "photo.png", "index.csv"):
        assert any(name in note for note in corpus.notes)
    packed = zipped({f"speeches/{name}": content for name, content in FOLDER.items()})
    assert read_corpus(Upload("all.zip", packed)).fingerprint == corpus.fingerprint
    sent = read_corpus([Upload(f"speeches/{name}", content) for name, content in FOLDER.items()])
    assert (sent.name, sent.fingerprint) == ("speeches", corpus.fingerprint)
    assert read_corpus(tmp_path, where="folder=Whig and year>1845").words == ("spoke", "taylor")


def test_the_order_of_uploads_makes_no_difference():
    uploads = [Upload("b.txt", b"one"), Upload("a.txt", b"two"), Upload("a.txt", b"three")]
    forward, backward = read_corpus(uploads), read_corpus(uploads[::-1])
    assert (forward.fingerprint, forward.name) == (backward.fingerprint, backward.name)
    assert forward.n_documents == 3


def test_a_list_of_strings_is_sentences():
    corpus = read_corpus(["The king rules. Long", "live-", "the\nking."])
    assert corpus.sentence_starts.tolist() == [0, 4, 5, 7]
    assert read_corpus([["a", "b"], ["c"]]).sentence_starts.tolist() == [0, 2, 3]


def test_pasted_text_is_never_a_path():
    assert read_text(__file__).sentence(0) == __file__


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("marks.txt", b"... !!! ---\n", r"marks\.txt has no words"),
        ("empty.txt", b"", "no words"),
        ("paper.pdf", b"%PDF-1.7", r"paper\.pdf is damaged"),
        ("paper.txt", b"%PDF-1.7", "is a PDF"),
        ("essay.doc", b"words", r"essay\.doc is a document.*Save it as \.docx"),
        ("papers.zip", zipped({"a.pdf": "x", "b.pdf": "x"}), r"Nothing.*a\.pdf is damaged"),
        ("none.zip", zipped({}), "holds no files"),
        ("noise.txt", bytes(range(32)) * 9, "does not look like text"),
        ("cut.txt.gz", SAVED["clean.txt.gz"][:-20], r"cut\.txt\.gz is damaged"),
        ("cut.zip", SAVED["clean.zip"][:-30], r"cut\.zip is damaged"),
        ("fake.xlsx", b"a,b", r"fake\.xlsx is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(name, data, cause):
    with pytest.raises(InputError, match=cause):
        read_corpus(Upload(name, data))


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(InputError, match=r"no file or folder.*absent\.txt"):
        read_corpus(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    ("limit", "name", "data"),
    [
        ("files", "a.zip", zipped({f"{number}.txt": "a" for number in range(6)})),
        ("unpacked_bytes", "a.zip", zipped({"a.txt": "abcdef"})),
        ("unpacked_bytes", "a.gz", gzip.compress(b"abcdef")),
        ("documents", "a.jsonl", b'{"text": "a"}\n' * 6),
        ("table_cells", "a.csv", b"text,a,b\n" + b"x,1,2\n" * 3),
        ("lines", "a.txt", b"a\n" * 6),
        ("table_cells", "a.json", b'[{"text": "a", "b": [[], [], [], []]}]'),
        ("sentences", "a.txt", b"Go. " * 6),
        ("distinct_spellings", "a.txt", b"a,b,c,d,e,f"),
        ("tokens", "a.txt", "国王统治国家".encode()),
        ("distinct_spellings", "a.txt", b"a b c d e f"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(limit, name, data, monkeypatch):
    assert read_corpus(Upload(name, data)).n_tokens > 0
    monkeypatch.setattr(limits, "UPLOADED_TEXT", replace(limits.UPLOADED_TEXT, **{limit: 5}))
    with pytest.raises(InputError, match=f"past the limit of .*{limit.split('_')[0]}"):
        read_corpus(Upload(name, data))


def test_other_limits(monkeypatch, tmp_path):
    with pytest.raises(InputError, match="without a break"):
        read_text("x" * 40_000, most_bytes=40_000)
    monkeypatch.setattr(limits, "MAX_UPLOAD_BYTES", 5)
    with pytest.raises(InputError, match="upload is past the limit"):
        read_corpus(Upload("a.txt", b"a b c d"))
    monkeypatch.setattr(limits, "UPLOADED_TEXT", replace(limits.UPLOADED_TEXT, unpacked_bytes=1000))
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a " * 1_000_000))
    with pytest.raises(InputError, match="100 times its size"):
        read_corpus(tmp_path / "a.gz")


def test_progress_and_stop():
    upload, seen = Upload("a.txt", b"some words " * 50_000), []
    read_corpus(upload, on_progress=seen.append)
    assert len(seen) > 3
    assert seen == sorted(seen)
    assert seen[-1] == 1

    def stop(fraction):
        raise Stop

    with pytest.raises(Stop):
        read_corpus(upload, on_progress=stop)


def test_an_empty_file_among_others_is_named():
    corpus = read_corpus([Upload("a.txt", b"one two"), Upload("b.txt", b"...")])
    assert "Left out documents with no words: 1 (“b”)." in corpus.notes
