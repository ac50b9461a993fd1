"""A researcher's folder and spreadsheet, through the browser's own file chooser."""

from playwright.sync_api import expect

PROSE = "The miller grinds the wheat. The baker bakes the bread.\n"


def test_a_folder_and_a_spreadsheet_reach_training(new_tab, tmp_path):
    for name in ("whig/1841.txt", "tory/1901.txt", ".DS_Store"):
        (file := tmp_path / "speeches" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(PROSE, encoding="utf-16")
    (tmp_path / "speeches" / "scan.pdf").write_bytes(b"%PDF-1.7")
    (table := tmp_path / "talk.csv").write_text(
        "question;answer\nWho keeps the old mill?;The miller keeps it very well.\n"
    )

    tab = new_tab().open("/corpus?view=text&add=folder")
    chooser = tab.main.locator("input[type=file]").first
    chooser.set_input_files(tmp_path / "speeches")
    tab.press("Use this folder")
    expect(tab.main).to_contain_text("Read 20 words from speeches")
    expect(tab.main).to_contain_text("Left out: scan.pdf")

    tab.page.reload()
    tab.drawn().type("where", "folder=whig")
    expect(tab.main).to_contain_text("1 of 2")

    tab.main.get_by_text("Files", exact=True).click()
    tab.drawn()
    chooser.set_input_files(table)
    tab.press("Use these files")
    tab.choose("needed-column", "answer").press("Use these files")
    expect(tab.main).to_contain_text("Read 6 words from talk.csv")

    tab.press("Train on this text")
    expect(tab.main.get_by_role("heading", level=1)).to_have_text("Training")
    expect(tab.sidebar).to_contain_text("6 words in 1 sentence")
