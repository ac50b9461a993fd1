"""Choosing how one corpus is split in two: by a column's groups, or by typed conditions.

Either way the link holds two conditions, `split` and `against`, as the command line takes them.
"""

from collections.abc import Callable, Mapping, Sequence

import streamlit as st

from w2v_app.session import link
from w2v_app.widgets import controls
from w2v_app.wording import plain
from w2v_core.compare.sides import Group
from w2v_core.options import Option
from w2v_core.text.corpus import Corpus

TYPED = "(condition)"
REST = "All the rest"
Groups = Mapping[str, Sequence[Group]]


def choose(corpus: Corpus, usual: tuple[str, str], groups: Groups) -> tuple[str, str]:
    """Draw the controls. Returns one side's condition, and the other's or "" for all the rest."""
    split = _read("split", usual[0])
    rest = usual[1] if split == usual[0] else ""
    against = _read("against", rest)
    column = TYPED if _read("by", "") == TYPED else _column_of(split, against, groups)
    if groups:
        _draw_columns(column, groups)
    if column != TYPED:
        _draw_groups(groups[column], split, against)
        return split, against
    columns = "Columns: " + plain(", ".join(corpus.columns))
    example = "A second condition, such as party=Republican against party=Democratic."
    return (
        controls.text("split", "One side", usual[0], placeholder="year<1900", help=columns),
        controls.text("against", "The other side", rest, placeholder=REST, help=example),
    )


def _read(name: str, default: str) -> str:
    return link.read(name, Option(default=default, label=name, help="")).strip()


def _column_of(split: str, against: str, groups: Groups) -> str:
    """The column whose menus can show both conditions, if there is one."""
    for column, listed in groups.items():
        conditions = {group.condition for group in listed}
        if split in conditions and against in conditions - {split} | {""}:
            return column
    return TYPED


def _draw_columns(column: str, groups: Groups) -> None:
    def largest(chosen: str) -> dict[str, str]:
        conditions = (group.condition for group in groups.get(chosen, ()))
        return dict(zip(("split", "against"), conditions, strict=False))

    labels = {name: name for name in groups} | {TYPED: "A condition"}
    _menu("by", "Split by", labels, column, largest)


def _draw_groups(listed: Sequence[Group], split: str, against: str) -> None:
    """Choosing the other side's group for the first makes the two trade places."""
    labels = {group.condition: f"{group.value} ({group.documents:,})" for group in listed}
    others = {condition: label for condition, label in labels.items() if condition != split}
    _menu(
        "split",
        "One side",
        labels,
        split,
        lambda new: {"against": split if new == against else against},
    )
    _menu("against", "The other side", others | {"": REST}, against, lambda _: {})


def _menu(
    name: str, label: str, labels: dict[str, str], shown: str, also: Callable[[str], dict[str, str]]
) -> None:
    """Its value is always written to the link, since the usual one depends on the other menus."""
    values = list(labels)
    bound = controls.bind(name, shown, default=None, also=also, among=values)
    st.selectbox(label, values, values.index(shown), labels.__getitem__, **bound)
