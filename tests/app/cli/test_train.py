"""`w2v train`: its flags, its output file, and the line that reproduces a run."""

import shlex
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from w2v_app.cli.text_commands import train as command
from w2v_app.recipes import Text, train_command
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core import SkipGram, read_corpus, train
from w2v_core.io.vectors.load import load_vectors
from w2v_core.model import load_model
from w2v_core.models.train import MODELS
from w2v_core.text.stop_words import english_stop_words
from w2v_core.text.tokens import Reading

TEXT = "The king rules the town. The queen rules the land, 1,000 times.\n"


def settings_of(w2v, *arguments):
    w2v("train", *arguments, "-o", "m.w2v")
    return w2v.json("info", "m.w2v")["settings"]


def test_the_toy_is_the_worked_example(w2v):
    result = w2v.json("train", "toy", "-o", "m.w2v")
    assert list(result) == ["words", "dim", "seconds", "loss"]
    assert (result["words"], result["dim"], len(result["loss"])) == (8, 2, 80)
    assert w2v.json("analogy", "m.w2v", "king - man + woman")["answers"][0][0] == "queen"


def test_the_output_says_what_was_chosen(w2v):
    ran = w2v("train", "toy", "-o", "m.w2v", "--epochs", 3)
    assert ran.out.startswith("Wrote m.w2v: 8 words × 2")
    assert all(flag in ran.err for flag in ("--dim 2 ", "--epochs 3 ", "--tied "))


def test_a_given_flag_is_obeyed_even_if_it_is_a_default_or_off(w2v):
    flags = "--no-tied --dim 100 --negatives 0 --seed 0 --epochs 2 --shrink-window"
    given = {"tied": False, "dim": 100, "negatives": 0, "seed": 0, "shrink_window": True}
    assert settings_of(w2v, "toy", *flags.split()).items() >= given.items()
    assert not settings_of(w2v, "glitters", "--epochs", 2)["tied"]
    assert settings_of(w2v, "glitters", "--epochs", 2, "--tied")["tied"]


@pytest.mark.parametrize("kind", [Reading, *MODELS.values()])
def test_every_setting_has_a_flag(kind):
    flags = {name for flag in command.params for name in flag.opts + flag.secondary_opts}
    for name, option in kind.options().items():
        spelled = name.replace("_", "-")
        if isinstance(option.default, tuple):  # the flag takes one, and is repeated
            spelled = spelled.removesuffix("s")
        assert f"--{spelled}" in flags
        assert (f"--no-{spelled}" in flags) == isinstance(option.default, bool)


def test_another_model_s_flag_is_refused_by_name(w2v):
    message = w2v.refuses("train", "toy", "-o", "m.w2v", "--model", "svd", "--negatives", 3)
    assert "has no --negatives" in message
    assert "skipgram" in message


@pytest.mark.parametrize("ending", ["txt", "vec", "bin", "BIN", "txt.gz"])
def test_the_ending_picks_the_format(w2v, ending):
    for name in ("m.w2v", f"m.{ending}", f"m.{ending}"):  # twice, to replace the first
        w2v("train", "toy", "-o", name, "--epochs", 2)
    assert w2v.json("info", name)["format"] == ("binary" if ending.lower() == "bin" else "word2vec")
    np.testing.assert_allclose(load_vectors(name).matrix, load_vectors("m.w2v").matrix, rtol=1e-6)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.txt", "--output"),
        ("a.txt -o m.model", "End it in .w2v"),
        ("a.txt -o missing/m.w2v", "folder does not exist"),
        ("a.txt -o folder.w2v", "is a folder"),
        ("a.txt -o a.txt", "also an input"),
        ("a.txt -o texts/../a.txt", "also an input"),
        ("toy --stop-words a.txt -o a.txt", "also an input"),
        ("texts -o texts/b.txt", "also an input"),
        ("-o a.txt texts/b.txt", "would be lost"),  # as the shell makes of -o *.txt
        ("a.txt -o m.w2v --dim 0", "--dim must be a whole number"),
        ("a.txt -o m.w2v --dim 2.5", "--dim must be a whole number"),
        ("a.txt -o m.w2v --learning-rate nan", "--learning-rate must be a number"),
        ("a.txt -o m.w2v --model bert", "skipgram"),
    ],
)
def test_mistakes_are_found_before_any_work(w2v, arguments, cause):
    for folder in ("texts", "folder.w2v"):
        Path(folder).mkdir()
    texts = {Path("a.txt"): TEXT, Path("texts/b.txt"): TEXT}
    for path, text in texts.items():
        path.write_text(text)
    ran = w2v.run("train", *arguments.split())
    assert ran.status != 0
    assert ran.err.startswith("Error: ")
    assert cause in ran.err
    assert {path: path.read_text() for path in Path().rglob("*") if path.is_file()} == texts


def test_vectors_in_the_corpus_folder_are_never_read_as_its_text(w2v):
    Path("a.txt").write_text(TEXT)
    before = w2v.json("vocab", ".")
    w2v("train", ".", "-o", "v.txt", "--epochs", 1)
    after = w2v.json("vocab", ".")
    assert "a file of vectors" in after["files"].pop()["left_out"]
    assert after | {"notes": []} == before | {"notes": []}
    assert "never replaced" in w2v.refuses("train", ".", "-o", "v.txt")


def test_one_word_is_refused(w2v):
    Path("a.txt").write_text("word word word")
    assert "two different words" in w2v.refuses("train", "a.txt", "-o", "m.w2v")


def test_a_full_disk_keeps_the_earlier_model(w2v, monkeypatch):
    def sync(_):
        raise OSError(28, "No space left on device")

    w2v("train", "toy", "-o", "m.w2v", "--epochs", 1)
    before = Path("m.w2v").read_bytes()
    monkeypatch.setattr("os.fsync", sync)
    assert "No space left" in w2v.refuses("train", "toy", "-o", "m.w2v", "--epochs", 2)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"m.w2v": before}


def assert_reproduced(w2v, line, model):
    w2v(*shlex.split(line)[1:])
    again = load_model("model.w2v")
    assert (again.settings, again.source.fingerprint) == (model.settings, model.source.fingerprint)
    np.testing.assert_array_equal(again.vectors.matrix, model.vectors.matrix)


@pytest.mark.parametrize("model", MODELS)
def test_the_line_reproduces_every_model(w2v, model):
    corpus = load_built_in("glitters", Reading())
    settings = settings_for(corpus, model, dim=3, seed=5)
    if "epochs" in settings.options():
        settings = replace(settings, epochs=3)
    line = train_command(Text(("glitters",), corpus.reading), settings, "model.w2v")
    assert_reproduced(w2v, line, train(corpus, settings))


@pytest.mark.parametrize(
    "stop_words",
    [("english",), ("the", "town"), ("1,000", "-x", "it's"), (*english_stop_words(), "town")],
)
def test_the_line_reproduces_awkward_names_and_lists(w2v, stop_words):
    name = "-it's $mine.csv"
    Path(name).write_text(f'year,the text\n1850,"{TEXT}"\n1950,"New words come."\n')
    reading = Reading(keep_case=True, variants=("queen king", "land town"))
    options = {"column": "the text", "where": "year<1900", "encoding": "latin-1"}
    corpus = read_corpus(name, **asdict(reading), **options)
    settings = SkipGram(dim=4, min_count=1, subsample=0, learning_rate=1e-5, stop_words=stop_words)
    line = train_command(Text((name,), reading, **options), settings, "model.w2v")
    assert_reproduced(w2v, line, train(corpus, settings))
