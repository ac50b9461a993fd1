"""How the command behaves as a process: odd words, progress, signals and pipes."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from w2v_app.cli import output

W2V = ("-m", "w2v_app.cli")
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals and devices")


def test_words_never_drive_the_terminal(w2v):
    words = ["king", "[red]x[/]", ":smile:", "\x1b[2Jgone", "\u202eflip", "\x9b31m", "王様"]
    rows = [f"{word} 1 {at}\n" for at, word in enumerate(words)]
    Path("v.txt").write_text("".join(["7 2\n", *rows]), "utf-8")
    shown = ["[red]x[/]", ":smile:", r"\x1b[2Jgone", r"\u202eflip", r"\x9b31m", "王様"]
    lines = w2v("neighbors", "v.txt", "king").out.splitlines()
    assert [line.split()[0] for line in lines] == shown
    assert len(lines[-1]) == len(lines[0]) - 2  # Two wide characters fill four cells.
    assert list(dict(w2v.json("neighbors", "v.txt", "king")["neighbors"])) == words[1:]
    assert "\x1b" not in w2v("info", "v.txt").out
    assert r"“[/b]\x1b[0m”" in w2v.refuses("neighbors", "v.txt", "[/b]\x1b[0m")


def test_a_terminal_gets_a_bar_on_standard_error(w2v, monkeypatch):
    for name, value in {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    ran = w2v("train", "toy", "-o", "m.w2v", "--epochs", 3, "--json")
    assert all(part in ran.err for part in ("Training Skip-gram", "100%", "epoch 3, loss"))
    assert ran.out.startswith('{"words": 8')
    assert "no download '[/x]'" in w2v.refuses("download", "[/x]")


def test_a_log_gets_lines(w2v, monkeypatch):
    monkeypatch.setattr(output, "LOG_SECONDS", 0)
    errors = w2v("train", "toy", "-o", "m.w2v", "--epochs", 3).err
    assert "Training Skip-gram: 100% epoch 3" in errors
    assert "\x1b" not in errors


@unix_only
@pytest.mark.parametrize(
    ("sent", "flags"), [("SIGINT", []), ("SIGTERM", ["--asynchronous"]), ("SIGHUP", [])]
)
def test_a_signal_ends_training_and_leaves_nothing(python, tmp_path, sent, flags):
    script = """
import signal
from w2v_app.cli import __main__, output
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job inherits "ignore".
signal.signal(signal.SIGHUP, signal.SIG_DFL)
output.LOG_SECONDS = 0
__main__.main()
"""
    arguments = ["train", "village", "-o", "m.w2v", "--epochs", 1000, "--dim", 1000, *flags]
    with python("-c", script, *arguments, cwd=tmp_path) as process:
        try:
            next(line for line in process.stderr if line.startswith("Training"))
            process.send_signal(getattr(signal, sent))
            out, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, "")
    assert errors.endswith("Stopped.\n")
    assert "Traceback" not in errors
    assert not list(tmp_path.iterdir())


@unix_only
def test_a_closed_pipe_is_no_error_to_report(python):
    reader, writer = os.pipe()
    os.close(reader)
    _, errors = python(*W2V, "vocab", "toy", stdout=writer).communicate()
    os.close(writer)
    assert errors.splitlines()[-1].startswith("Kept 8 words")


@unix_only
def test_with_standard_output_closed_there_is_no_traceback(python):
    process = python(*W2V, "vocab", "toy", preexec_fn=lambda: os.close(1))
    assert process.communicate()[1].splitlines()[-1].startswith("Kept 8 words")
    assert process.returncode == 0


@unix_only
@pytest.mark.parametrize("how", ["closed", "a broken pipe"])
def test_without_standard_error_the_result_is_whole_and_alone(python, how):
    reader, writer = os.pipe()
    os.close(reader)
    stream = {"preexec_fn": lambda: os.close(2)} if how == "closed" else {"stderr": writer}
    process = python(*W2V, "vocab", "toy", "--json", **stream)
    os.close(writer)
    assert json.loads(process.communicate()[0])["tokens"] == 12
    assert process.returncode == 0


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_to_a_full_disk(python):
    with open("/dev/full", "w") as full:
        process = python(*W2V, "vocab", "toy", stdout=full)
        _, errors = process.communicate()
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("Error: Reading or writing failed: No space left")


def test_redirected_output_is_utf_8_whatever_the_system_prefers(python, tmp_path):
    (tmp_path / "a.txt").write_text("王", "utf-8")
    variables = {"PYTHONIOENCODING": "cp1252"}
    process = python(*W2V, "vocab", "a.txt", cwd=tmp_path, variables=variables, encoding="utf-8")
    assert process.communicate()[0] == "王  1\n"
