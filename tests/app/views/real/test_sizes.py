import re
from dataclasses import replace

import pytest

from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.views.real.sizes import size_bars
from w2v_app.views.real.sizes.model_size import GOOGLE_NEWS, Size, size_of
from w2v_app.views.real.sizes.table import ROWS
from w2v_app.wording import amount
from w2v_core.errors import byte_size
from w2v_core.models.train import MODELS, train

TOY = load_built_in("toy")


def table(page):
    """Label → the row's cells, and then its explanation."""
    (html,) = [node.proto.body for node in page.app.get("html") if "<table" in node.proto.body]
    rows = [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", body) for body in html.split("<tbody>")[1:]]
    return {label: list(filter(None, cells)) for label, *cells in rows}


def test_the_toy_column_is_the_lessons(visit):
    page = visit("real", view="sizes")
    assert {label: cells[0] for label, cells in table(page).items()} == {
        "Words of text": "12",
        "Vocabulary": "8",
        "Dimensions": "2",
        "Tables": "one",
        "Rows": "8",
        "Parameters": "16",
        "Memory": "64 bytes",
        "Window": "1",
        "Pairs an epoch": "16",
        "Negatives": "2",
        "Frequent words": "all kept",
        "Learning rate": "0.3 / (1 + epoch / 5)",
        "Analogies right": "3 of 3 toy questions",
    }
    assert len(page.charts) == 1


def test_every_real_figure_says_how_it_is_known_and_why_it_differs(visit):
    rows = table(visit("real", view="sizes"))
    standing = {label: re.findall("<small>(.*)</small>", cells[2]) for label, cells in rows.items()}
    derived = [label for label in rows if standing[label] != ["published"]]
    assert derived == ["Rows", "Parameters", "Memory", "Pairs an epoch"]
    assert all(standing[label] == ["derived"] for label in derived)
    assert [cells[3] for cells in rows.values()] == [row.why for row in ROWS.values()]


def test_the_middle_column_follows_the_sidebar(visit):
    rows = table(visit("real", view="sizes", corpus="village", epochs=2, dim=7))
    village = load_built_in("village")
    assert rows["Words of text"][:2] == ["12", f"{village.n_tokens:,}"]
    assert rows["Parameters"][1] == f"{2 * 7 * len(village.words):,}"
    assert rows["Window"][1] == "drawn from 1 to 5"


def test_the_comparison_does_not_wait_for_a_long_run(visit):
    page = visit("real", view="sizes", corpus="village", epochs=1000)
    assert "Train" in [button.label for button in page.app.button]
    assert len(table(page)["Dimensions"]) == 3
    assert len(page.charts) == 1


@pytest.mark.parametrize(
    ("link", "rows", "parameters"),
    [
        ({"model": "cbow", "tied": 0}, "16 (8 input + 8 output)", "32"),
        ({"loss": "hierarchical"}, "15 (8 input + 7 branch)", "30"),
        ({"model": "fasttext"}, "92 (8 input + 76 n-gram + 8 output)", "184"),
        ({"model": "glove"}, "16 (8 input + 8 output), each with a bias", "48"),
        ({"model": "svd"}, "8", "16"),
    ],
)
def test_parameters_are_rows_times_dimensions_plus_biases(visit, link, rows, parameters):
    cells = table(visit("real", view="sizes", epochs=3, **link))
    assert [cells[row][1] for row in ("Rows", "Dimensions", "Parameters")] == [
        rows,
        "2",
        parameters,
    ]


def test_the_reference_is_counted_with_both_tables_as_google_news_is(visit):
    cells = table(visit("real", view="sizes", vectors="reference"))
    words, dim = (int(cells[row][1].replace(",", "")) for row in ("Vocabulary", "Dimensions"))
    assert cells["Parameters"][1] == amount(2 * words * dim)


def test_a_vector_file_tells_only_its_size(visit):
    page = visit("real", view="sizes", vectors="open")
    page.app.file_uploader[0].set_value(("mine.txt", b"a 1 0 2\nb 0 1 2\n", "text/plain"))
    rows = table(page.run())
    assert rows["Parameters"][1] == "at least 6"
    assert rows["Tables"][1] == "not recorded; the file holds one"
    assert rows["Window"][1] == "not recorded"
    assert "do not cover" in rows["Analogies right"][1]


@pytest.mark.parametrize(("tied", "parameters"), [(True, 16), (False, 32)])
def test_the_toy_by_hand(tied, parameters):
    model = train(TOY, settings_for(TOY, tied=tied, epochs=3))
    size = size_of(model.vectors, model)
    assert (size.tokens, size.words, size.dim, size.pairs) == (12, 8, 2, 16)
    assert (size.tables, size.parameters) == (2 - tied, parameters)
    assert size.memory == 4 * parameters
    assert size_of(model.vectors) == Size(words=8, dim=2, tables=None, rows={"input": 8})


@pytest.mark.parametrize("given", [*({"model": name} for name in MODELS), {"loss": "hierarchical"}])
def test_the_parameters_are_the_numbers_that_were_trained_whatever_a_file_keeps(given):
    model = train(TOY, settings_for(TOY, **given))
    names = ("input", "output", "input_bias", "output_bias")
    trained = sum(model.tables[name].size for name in names if name in model.tables)
    assert size_of(model.vectors, model).parameters == trained
    kept = {name: table for name, table in model.tables.items() if name != "output"}
    assert size_of(model.vectors, replace(model, tables=kept)).parameters == trained


def test_google_news_in_training():
    assert (GOOGLE_NEWS.parameters, GOOGLE_NEWS.memory, GOOGLE_NEWS.pairs) == (1.8e9, 7.2e9, 6e11)


def test_sizes_are_on_a_log_scale_and_the_unrecorded_are_left_out():
    figure = size_bars(
        {"file": Size(words=8, dim=2, tables=None, rows={"input": 8}), "real": GOOGLE_NEWS}
    )
    file, real = figure.data
    assert figure.layout.xaxis.type == "log"
    assert dict(zip(file.y, file.x, strict=True)) == {
        "Vocabulary": 8,
        "Parameters": 16,
        "Memory": 64,
    }
    assert real.text == ("100 billion", "3 million", "1.8 billion", "7.2 GB", "600 billion")


def test_amounts_are_rounded_before_their_unit_is_chosen():
    assert [amount(n) for n in (16, 999_999, 999_999_999)] == ["16", "999,999", "1 billion"]
    assert [byte_size(n) for n in (64, 999_999, 12_345_678)] == ["64 bytes", "1 MB", "12.3 MB"]
