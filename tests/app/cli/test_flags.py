"""Arguments arrive as they were meant: escaped only when asked, and none dropped."""

from pathlib import Path

import pytest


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
