"""Arguments arrive as they were meant: through any shell, and none dropped."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from w2v_app.recipes import Recipe, VectorFile, command, query_command, shell_join, unescaped

AWKWARD = [
    *("year<1900", "party!=Whig", "a b", "it's", "a|b&c", "(x)", "a,b;c", "#1", "@a", "*", "^"),
    *("-a.b", "1e-05", "0.10", "007", "0x10", "1kb", "--a=b.c", "-a:b", "--", "--%", "", "a!=b"),
    *("$HOME", "`id`", "%PATH%", '"', "“a”", "a\\", "\\x24", "wow!", "!a", "~", "a\nb", "国王"),
]


def test_a_condition_is_in_the_quotes_that_every_shell_takes():
    line = command("compare", ["my texts"], {"split": "year<1900", "against": "party!=Whig"})
    assert line == 'w2v compare "my texts" --split "year<1900" --against "party!=Whig"'


def test_so_is_the_word_or_sum_of_a_query():
    file = VectorFile("v.txt", Recipe([]))
    assert query_command("analogy", file, "king - man") == 'w2v analogy v.txt "king - man"'
    assert query_command("neighbors", file, "-<s>", 3) == 'w2v neighbors v.txt -n 3 -- "-<s>"'


def test_a_list_repeats_its_flag():
    assert command("x", [], {"word": ["a", "b"], "none": ()}) == "w2v x --word a --word b"


def test_nothing_is_left_that_cmd_or_powershell_would_obey():
    line = shell_join(AWKWARD)
    assert re.fullmatch(r"[\w .=-]+", re.sub(r'"[^"]*"', "", line))
    assert not re.search(r'[$`%“”„\n]|\\"|![^=]', line)


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_a_real_shell_passes_on_every_word():
    script = "printf '%s\\0' " + shell_join(AWKWARD)
    passed = subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout
    assert unescaped(passed.decode().split("\0")[:-1]) == AWKWARD


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell")
def test_powershell_passes_on_every_word(tmp_path):
    (tmp_path / "echo.py").write_text("import sys; print(ascii(sys.argv[1:]))")
    line = f'& "{sys.executable}" echo.py {shell_join(AWKWARD)}'
    (tmp_path / "run.ps1").write_text(line, "utf-8")
    passed = subprocess.check_output(["pwsh", "-NoProfile", "run.ps1"], cwd=tmp_path, text=True)
    assert unescaped(ast.literal_eval(passed)) == AWKWARD


def test_escapes_count_only_after_their_flag(w2v):
    Path("v.txt").write_text("3 2\nUS$ 1 0\nUS\\x24 0 1\nking 1 1\n")
    assert "US\\x24" in w2v("neighbors", "v.txt", "--escaped", "US\\x24").out
    assert "US$" in w2v("neighbors", "v.txt", "US\\x24").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vocab village --where day<3 --where day>1", "--where takes one value"),
        ("train toy -o a.w2v --output b.w2v", "both “a.w2v” and “b.w2v”"),
        ("train toy -o a.w2v --dim=3 --dim 4", "both “3” and “4”"),
        ("train toy -o a.w2v --phrases --phrases 2", "both “1” and “2”"),
        ("train toy -o a.w2v --tied --no-tied", "--tied and --no-tied are opposites"),
        ("neighbors reference king -n3 -n 4", "-n takes one value"),
        ("evaluate reference --pairs a --pairs b", "both “a” and “b”"),
    ],
)
def test_a_second_value_never_displaces_the_first(w2v, arguments, message):
    assert message in w2v.refuses(*arguments.split())


def test_the_same_value_twice_and_a_flag_for_lists_are_fine(w2v):
    flags = "--json --min-count 1 --min-count 1 --stop-word he --stop-word she"
    assert len(w2v.json("vocab", "toy", *flags.split())["words"]) == 6
