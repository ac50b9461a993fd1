"""A researcher's whole job, from a zip of texts to a report that opens offline."""

import re
import shlex
import zipfile

import pytest
from playwright.sync_api import expect

from w2v_app.sources import village


def start(tab, label):
    """Press a button, unless the work was quick enough to start by itself."""
    if tab.button(label).count():
        tab.press(label)


def test_from_a_zip_to_a_report(new_tab, w2v, tmp_path):
    with zipfile.ZipFile(tmp_path / "letters.zip", "w") as archive:
        for year, text in enumerate(village.documents(), 1890):
            if year >= 1900:
                text = text.replace("queen", "@").replace("barn", "queen").replace("@", "barn")
            archive.writestr(f"letter-{year}.txt", text)

    tab = new_tab().open("/corpus?view=text&add=files")
    tab.main.locator("input[type=file]").first.set_input_files(tmp_path / "letters.zip")
    tab.drawn().press("Use these files")
    expect(tab.main).to_contain_text("words of English from letters.zip")
    tab.press("Train on this text")
    start(tab, "Train")

    tab.follow("Explore").type("search", "stallion")
    expect(tab.main).to_contain_text("Nearest to stallion")
    expect(tab.main.locator("mark").first).to_have_text("stallion", ignore_case=True)
    expect(tab.main).to_contain_text("year 1890")

    tab.press("Would another run agree?").type("runs", 3)
    start(tab, "Retrain 3 times")
    expect(tab.main).to_contain_text("neighbors of stallion are stable")

    tab.follow("Compare").press("Two corpora, or groups")
    expect(tab.control("split")).to_have_value("year<1900")
    start(tab, "Compare")
    expect(tab.main).to_contain_text("“stallion”")
    tab.drawn().type("word", "queen")
    expect(tab.main).to_contain_text("“queen” is used differently")

    dots = tab.drawn().main.locator(".st-key-chart-named-uses .scatterlayer .trace").nth(1)
    dots.locator(".point").last.click(force=True)
    expect(tab.page).to_have_url(re.compile(r"named_use=\d+"))
    tab.drawn()

    with tab.page.expect_download() as download:
        tab.button("Download report").click()
    download.value.save_as(tmp_path / "report.html")

    report, requests, errors = tab.page.context.new_page(), [], []
    tab.page.context.set_offline(True)
    report.on("request", lambda request: requests.append(request.url))
    report.on("pageerror", lambda error: errors.append(error))
    report.goto((tmp_path / "report.html").as_uri())
    expect(report.locator("#chart-1 .scatterlayer .point").first).to_be_visible()
    assert (len(requests), errors) == (1, [])

    again = w2v.json(*shlex.split(report.locator("pre.command").inner_text())[1:])
    assert {each["word"] for each in again["changed"][:2]} == {"queen", "barn"}
    (named,) = again["named"]
    cells = report.locator("table").first.locator("tbody td").all_inner_texts()
    assert cells[:2] == ["queen", "yes"]
    assert float(cells[2]) == pytest.approx(named["effect"], abs=1e-3)
