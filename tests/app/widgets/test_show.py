"""Tables hand the browser no cell that a spreadsheet would run."""

import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from w2v_app.widgets import show

FORMULAS = ["=1+1", " @SUM(A1)", "+A1", "-2+3", "＝1", "a;=1", "a\r=1", "a\t-b", 'a;"=1"']
HARMLESS = ["king", "well-known", "a=b", "-0.25", "+12%", "", None]


@pytest.mark.parametrize("shown", ["None", "table[:]", "table.to_dict('list')", "table.style"])
def test_formulas_get_an_invisible_guard_and_nothing_else_changes(visit_script, shown):
    page = visit_script(f"""
        import pandas as pd
        table = pd.DataFrame({{"word": {FORMULAS + HARMLESS!r}, "n": -1}})
        show.table(table, "words", shown={shown})
        st.session_state.table = table
    """)
    sent = page.app.dataframe[0].value
    guarded, others = sent["word"][: len(FORMULAS)], sent["word"][len(FORMULAS) :]
    assert [cell.replace("\u2060", "") for cell in guarded] == FORMULAS
    assert all("\u2060" in cell for cell in guarded)
    assert (others.dropna().tolist(), set(sent["n"])) == (HARMLESS[:-1], {-1})
    assert page.app.session_state.table["word"].tolist()[: len(FORMULAS)] == FORMULAS


def test_a_heading_is_guarded_too_and_keeps_its_format_and_its_clicks(monkeypatch):
    drawn, clicks, st = {}, [], show.st
    monkeypatch.setattr(st, "dataframe", lambda cells, **how: drawn.update(how, cells=cells))
    monkeypatch.setattr(st, "session_state", {})
    formats = {"=A1": st.column_config.NumberColumn(step=0.1)}
    show.table({"=A1": [0.66]}, "t", lambda *at: clicks.append(at), column_config=formats)
    assert drawn["cells"].to_dict("list") == {"\u2060=A1": [0.7]}
    assert list(drawn["column_config"]) == ["\u2060=A1"]

    selection = SimpleNamespace(cells=[(0, "\u2060=A1")])
    st.session_state[drawn["key"]] = SimpleNamespace(selection=selection)
    drawn["on_select"]()
    assert clicks == [({"=A1": 0.66}, "=A1")]


def test_an_animations_table_is_made_when_asked_for_at_any_frame_and_saves_all(visit, monkeypatch):
    files = {}
    monkeypatch.setattr(show, "download", lambda _, name, make, **__: files.update({name: make}))
    page = visit("cooccurrence", view="fill", corpus="toy")
    assert not page.app.dataframe

    def counted(frame=None):
        page.app.session_state["numbers-filling"] = True
        if frame is not None:
            page.app.select_slider[-1].set_value(frame)
        return page.run().app.dataframe[0].value.set_index("word").to_numpy().sum()

    # he king rules: with a window of 1, its words add 1, 2 and 1 pairs, as in the other three.
    assert [counted(), counted(1), counted(11)] == [1, 3, 16]
    saved = pd.read_csv(io.BytesIO(files["filling-chart.csv"]()), index_col=["frame", "word"])
    assert saved.index[-1] == ("word 12 of 12", "works")
    sums = saved.groupby("frame", sort=False).sum().sum(axis=1)
    assert sums.tolist() == np.cumsum([1, 2, 1] * 4).tolist()
