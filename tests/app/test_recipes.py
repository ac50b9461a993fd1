"""The commands that are handed out mean the same in every shell."""

import ast
import re
import shutil
import subprocess
import sys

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
