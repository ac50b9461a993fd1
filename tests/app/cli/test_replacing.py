"""What a command may replace: an earlier result unasked, anything else with --force, no input."""

import gzip
import io
import zipfile
from pathlib import Path

import pytest

from w2v_app.cli import text_commands
from w2v_core import InputError, Vectors, load_model, load_vectors, save_vectors

VECTORS = "3 2\nking 1.0 0.5\nqueen 0.9 0.25\nman -1.0 0.5\n"


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


def on_disk():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def put(files):
    for name, data in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(data)


@pytest.fixture(autouse=True)
def _source(w2v):
    Path("v.vec").write_text(VECTORS)


PROJECTOR = {"vectors.tsv": "1\t2\n", "metadata.tsv": "king\n"}
OTHERS = [
    ("convert v.vec cc.en.bin", {"cc.en.bin": b"\xba\x16\x4f\x2f\x0c\0\0\0" + bytes(90)}),
    ("convert v.vec data.csv", {"data.csv": b"country,gdp,pop\nPeru,242.6,34.0\n"}),
    ("convert v.vec data.csv", {"data.csv": b"word,count\nthe,500\n"}),
    ("convert v.vec a.txt", {"a.txt": VECTORS.encode() + b"These came from the first run.\n"}),
    ("convert v.vec a.txt", {"a.txt": b"My notes\n" + VECTORS.encode()}),
    ("convert v.vec a.bin", {"a.bin": VECTORS.encode()}),
    ("convert v.vec a.txt.gz", {"a.txt.gz": gzip.compress(b"It was the best of times.\n")}),
    ("convert v.vec thesis.docx --format glove", {"thesis.docx": zipped({"a": "king 1.0 2.0\n"})}),
    ("convert v.vec a.txt --format glove", {"a.txt": b"paris 48.86 2.35\nrome 41.9 12.5\n"}),
    ("convert v.vec a.txt --format glove", {"a.txt": b"king 0.5\nqueen 0.3\nman 0.2\n"}),
    ("convert v.vec a.zip", {"a.zip": zipped(PROJECTOR | {"README": "Mine"})}),
    ("convert v.vec a.tsv", {"a.tsv": b"1.5\t2.5\n"}),
    ("convert v.vec a.tsv", {"a.metadata.tsv": b"title\tyear\nEmma\t1815\n"}),
    ("convert v.vec out --format projector", {"out/metadata.tsv": b"Emma\n"}),
    ("train toy --epochs 1 -o counts.txt", {"counts.txt": b"the 500\nof 300\n"}),
    ("train toy --epochs 1 -o gensim.w2v", {"gensim.w2v": b"\x80\x04\x95 a pickle"}),
]


@pytest.mark.parametrize(("command", "files"), OTHERS, ids=[command for command, _ in OTHERS])
def test_anything_else_needs_force(w2v, command, files):
    put(files)
    before = on_disk()
    assert "--force" in w2v.refuses(*command.split())
    assert on_disk() == before
    w2v(*command.split(), "--force")
    assert all(Path(name).read_bytes() != data for name, data in files.items())
    w2v(*command.split())  # By now it is an earlier result.


@pytest.mark.parametrize(
    "out", ["a.txt", "a.bin.gz", "a.csv", "a.tsv", "a.zip", "a --format projector"]
)
def test_an_earlier_result_is_replaced_whatever_its_words(w2v, out):
    save_vectors(Vectors(["x"], [[1, 2, 3]]), *out.replace("--format ", "").split())
    w2v("convert", "v.vec", *out.split())
    assert load_vectors(out.split()[0]).words == ("king", "queen", "man")


def test_an_empty_file_holds_nothing_to_lose(w2v):
    Path("a.bin").touch()
    w2v("convert", "v.vec", "a.bin")
    assert len(load_vectors("a.bin")) == 3


@pytest.mark.parametrize(
    "command",
    [
        "convert v.vec v.vec",
        "convert v.vec ~/v.vec",
        "convert a.tsv a.metadata.tsv --format glove",
        "train texts/b.txt -o texts/b.txt",
        "train texts -o texts/b.txt",
    ],
)
def test_an_input_is_never_replaced(w2v, monkeypatch, command):
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(Path.cwd()))
    put({"a.tsv": b"1\t2\n", "a.metadata.tsv": b"king\n", "texts/b.txt": b"The king rules."})
    before = on_disk()
    assert "also an input" in w2v.refuses(*command.split(), "--force")
    assert on_disk() == before


def test_vectors_opened_by_name_are_an_input_too(w2v):
    put({"cache/glove-wiki-gigaword-50.gz": gzip.compress(VECTORS.encode())})
    out = ("cache/glove-wiki-gigaword-50.gz", "--format", "word2vec")
    assert "also an input" in w2v.refuses("convert", "glove-wiki-gigaword-50", *out)


def test_a_file_that_appears_during_the_run_is_kept_and_so_is_the_result(w2v, monkeypatch):
    def meanwhile(*arguments, **how):
        Path("out.txt").write_text("My notes")
        return training(*arguments, **how)

    training = text_commands.train_model
    monkeypatch.setattr(text_commands, "train_model", meanwhile)
    assert "new-1-out.txt" in w2v.refuses("train", "toy", "--epochs", 1, "-o", "out.txt")
    assert Path("out.txt").read_text() == "My notes"
    assert len(load_vectors("new-1-out.txt")) == 8


def test_python_follows_the_same_rule():
    vectors = load_vectors("v.vec")
    Path("counts.txt").write_text("the 500\n")
    with pytest.raises(InputError, match="force=True"):
        save_vectors(vectors, "counts.txt")
    assert Path("counts.txt").read_text() == "the 500\n"
    save_vectors(vectors, "counts.txt", force=True)
    assert Path("counts.txt").read_text() == VECTORS


def test_a_model_saved_from_python_follows_it_too():
    model = load_model(Path(__file__).parents[2] / "files/vectors/version-1-svd.w2v")
    Path("gensim.w2v").write_bytes(b"\x80\x04\x95 a pickle")
    with pytest.raises(InputError, match="force=True"):
        model.save("gensim.w2v")
    assert Path("gensim.w2v").read_bytes().endswith(b"a pickle")
    model.save("gensim.w2v", force=True)
    model.save("gensim.w2v")
    assert load_model("gensim.w2v").settings == model.settings
