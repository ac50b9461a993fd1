"""Tables hand the browser no cell that a spreadsheet would run."""

from types import SimpleNamespace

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
