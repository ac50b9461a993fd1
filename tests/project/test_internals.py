"""Only w2v_app/internals touches the private parts of Streamlit and plotly."""

import re

import pytest

from w2v_app.internals import SELECTORS

PRIVATE = {
    "an element of Streamlit": r"data-test|\.st[A-Z]\w+|st-emotion|\[aria-label",
    "an element of plotly": r"js-plotly|modebar-|\.textpoint|\.(bar|scatter)layer|tick\]",
    "plotly's state": r"_transitionData|_fullLayout|_fullData|removeAllListeners|__class__ =",
    "a module of Streamlit": r"(from|import) streamlit\.(?!delta_generator import DeltaGenerator)",
    "a column's settings": r"type_config",
}


@pytest.fixture(scope="module")
def sources(repository):
    """File → text, for all of the app but internals/."""
    files = [repository / "app.py", *repository.glob("pages/*"), *repository.glob("w2v_app/**/*")]
    return {
        file.relative_to(repository).as_posix(): file.read_text("utf-8")
        for file in files
        if file.suffix in (".py", ".css", ".js", ".html") and file.parent.name != "internals"
    }


@pytest.mark.parametrize("part", PRIVATE)
def test_no_other_file_uses(sources, part):
    assert [file for file, text in sources.items() if re.search(PRIVATE[part], text)] == []


def test_every_selector_is_used(sources):
    assert set(re.findall(r":--[a-z-]+", "".join(sources.values()))) == set(SELECTORS)


def test_every_grid_and_every_download_goes_through_the_guard_against_formulas(sources):
    unguarded = r"st\.(dataframe|data_editor|download_button)\(|\.to_csv\("
    users = [file for file, text in sources.items() if re.search(unguarded, text)]
    assert users == ["w2v_app/widgets/show.py"]
