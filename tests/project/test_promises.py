"""What the README promises of a whole run."""

import json
from pathlib import Path

from w2v_core.models.train import MODELS


def test_the_same_seed_gives_the_same_vectors_in_a_new_process(w2v, python):
    runs = [["toy"]]
    for model, kind in MODELS.items():
        epochs = ["--epochs", "2"] if "epochs" in kind.options() else []
        runs.append(["village", "--model", model, "--dim", "16", "--phrases", *epochs])
    runs = [["train", *run, "--seed", "7", "-o", f"{at}.bin"] for at, run in enumerate(runs)]

    Path("again").mkdir()
    script = """
import json, sys
from w2v_app.cli.program import run
sys.exit(any(map(run, json.loads(sys.argv[1]))))
"""
    other = python("-c", script, json.dumps(runs), cwd="again", variables={"PYTHONHASHSEED": "1"})
    for run in runs:
        w2v(*run)
    _, errors = other.communicate()
    assert other.returncode == 0, errors
    for *_, name in runs:
        assert Path(name).read_bytes() == Path("again", name).read_bytes(), name

    w2v(*("8" if word == "7" else word for word in runs[1]))
    assert Path("1.bin").read_bytes() != Path("again/1.bin").read_bytes()


def test_sotu_with_no_flags_puts_the_navy_beside_the_army(w2v):
    w2v("train", "sotu", "-o", "m.w2v")
    near = dict(w2v.json("neighbors", "m.w2v", "army")["neighbors"])
    assert len(near) == 10
    assert near.keys() & {"navy", "military"}

    history = w2v.json("info", "m.w2v")["history"]
    first, *_, last = history["loss"]
    assert history["pairs"] > 2**24  # past which a float32 total stops growing
    assert len(set(history["loss"])) == len(history["loss"])
    assert first / 2 < last < first
