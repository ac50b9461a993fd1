"""A visitor's files and runs: told apart, removed singly, and never displaced."""

import re
import shlex
from pathlib import Path

from w2v_app.sources.origins import Origin
from w2v_app.views.compare import two_models
from w2v_core.files.streams import Upload

IN_USE = "st.session_state.got = vectors.in_use()"
QUIZ = b"man king woman queen\n"


def vectors_with(word):
    return f"cat 1 0 0\ndog 1 1 0\ncow 0 1 1\n{word} 0 0 1\n".encode()


def open_file(page, name, data, first=None):
    if page.link.get("vectors") != "open":
        page.pick("vectors", "Open a file…")
    page.app.main.number_input[0].set_value(first)
    return page.upload(name, data)


def add_text(page, name, text):
    return page.workspace.add_corpus(Origin(files=(Upload(name, text.encode()),)).read())


def own(page, menu):
    return [label for label in page.app.selectbox(key=menu).options if label.startswith("Yours")]


def remove(page, name):
    return page.set(f"remove-{name}", True)


def test_vector_files_of_one_name_and_one_file_cut_short_are_each_chosen(visit_script):
    page = visit_script(IN_USE, vectors="open")
    for word, first in [("ant", None), ("bee", None), ("ox", None), ("ant", 2)]:
        open_file(page, "v.txt", vectors_with(word), first)
    lasts = {"v.txt": "ant", "v.txt (2)": "bee", "v.txt (3)": "ox", "v.txt (first 2 words)": "dog"}
    for title, word in lasts.items():
        got = page.pick("vectors", f"Yours: {title}").app.session_state["got"]
        assert (got.name, got.vectors.words[-1]) == (title, word)


def test_corpora_of_one_name_are_each_chosen_and_named_apart_in_a_command(visit_script):
    body = """
    from w2v_app.widgets import text_origins
    st.session_state.got = sidebar.corpus()
    st.session_state.second = text_origins.second_text(st.query_params.get("other", "toy"))
    """
    page = visit_script(body)
    names = [add_text(page, "export.txt", word) for word in ("ant", "bee", "ox")]
    for label, word in zip(own(page.run(), "corpus"), ("ant", "bee", "ox"), strict=True):
        assert page.pick("corpus", label).app.session_state["got"].words == (word,)
    page.app.query_params["other"] = names[0]
    second = page.run().app.session_state["second"]
    assert second.paths == ("side-b/export.txt",)
    assert second.remark.endswith("in a folder side-b: export.txt.")


def test_a_report_on_two_files_of_one_name_has_a_command_that_compares_them(
    visit, w2v, monkeypatch
):
    recipes = []
    monkeypatch.setattr(two_models.downloads, "report", lambda _, make: make())
    monkeypatch.setattr(two_models, "models_report", lambda *parts: recipes.append(parts[-1]))
    a, b = ("".join(f"w{n} {n % step} {n % 7} 1\n" for n in range(30)).encode() for step in (4, 5))
    page = open_file(open_file(visit("compare", vectors="open"), "v.txt", b), "v.txt", a)
    assert "put those of model B in a folder side-b: v.txt." in recipes[-1].remarks[-1]
    Path("side-b").mkdir()
    Path("v.txt").write_bytes(a)
    Path("side-b/v.txt").write_bytes(b)
    (command,) = recipes[-1].commands
    assert shlex.split(command)[:4] == ["w2v", "compare", "v.txt", "side-b/v.txt"]
    share = re.search(r"models share (\d+%)", page.text)[1]
    assert share != "100%"
    assert share in w2v(*shlex.split(command)[1:]).out


def test_question_files_of_one_name_are_each_chosen_and_a_refused_one_changes_nothing(
    visit, monkeypatch
):
    page = visit("analogies", view="score", questions="own")
    page.upload("quiz.txt", QUIZ).upload("quiz.txt", QUIZ + b"he king she queen\n")
    assert "2 of 2 right" in page.text
    page.pick("questions", "Yours: quiz.txt").upload("quiz.txt", b"no questions here")
    assert "The file before it, **quiz.txt**, is still in use" in page.text
    assert "1 of 1 right" in page.text
    assert own(page, "questions") == ["Yours: quiz.txt", "Yours: quiz.txt (2)"]


def test_stop_lists_of_one_name_all_count(visit):
    page = visit("corpus", view="filters")
    for words in (b"he\n", b"she\n"):
        uploader = next(each for each in page.app.file_uploader if "stop-list" in each.key)
        uploader.set_value(("stop.txt", words, "text/plain"))
        page.run()
    assert page.link["stop_words"] == "he she"


def test_removing_model_b_says_what_went_and_what_took_its_place(visit):
    page = open_file(visit("compare", vectors="open"), "pets.txt", vectors_with("ant"))
    name = page.link["vectors"]
    page.pick("vectors", "Trained here").pick("b", "Yours: pets.txt")
    notice = remove(page, name).app.info[0].value
    assert notice.startswith("Removed **pets.txt**. This page now shows:")
    assert "Model B: **Trained on the same text**" in notice
    assert name not in page.text + str(page.link)


def test_removed_vectors_are_named_in_this_tab_and_wherever_a_link_still_has_them(visit):
    page = open_file(visit("analogies", vectors="open"), "pets.txt", vectors_with("ant"))
    link = page.link
    assert "Removed **pets.txt**" in remove(page, link["vectors"]).text
    assert "Corpus: **Four sentences (toy)**" in page.text
    page.app.query_params = link  # as by Back, or in a second tab
    assert "You have removed **pets.txt**. This page now shows" in page.run().text
    assert "removed" not in page.run().text


def test_removing_a_text_leaves_the_vectors_on_screen(visit_script):
    page = visit_script(IN_USE, vectors="reference", word="liberty")
    page.app.query_params["corpus"] = name = add_text(page, "a.txt", "ant")
    assert remove(page.run(), name).app.session_state["got"].name == "reference"
    assert page.link["word"] == "liberty"


def test_remove_everything_asks_first(visit_script):
    page = open_file(visit_script(IN_USE, vectors="open"), "pets.txt", vectors_with("ant"))
    assert "Remove 1 file?" in page.press("Remove everything").text
    assert page.press("Cancel").workspace.opened
    assert not page.press("Remove everything").press("Yes, remove").workspace.opened
    assert page.app.info[0].value.startswith("Removed everything in your workspace. This page now")


def test_runs_with_one_table_and_with_two_are_told_apart_and_removed_singly(visit, monkeypatch):
    monkeypatch.setattr("w2v_core.models.cost.retraining", lambda *_, **__: {"seconds": 30})
    page = visit("analogies", view="seeds", seeds=2, epochs=3).press("Train 2 times").finish()
    page.press("Does it hold with two tables?").press("Train 2 times").finish()
    one, two = (label for label in page.links if label.startswith("Train 2 times"))
    assert (one.endswith("on"), two.endswith("off")) == (True, True)
    page.set(f"remove-{list(page.workspace.titles)[1].number}", True)  # the one on screen
    assert "Removed the run" in page.text
    assert "Train 2 times" in [button.label for button in page.run().app.button]
    assert "of 2 seeds" in page.follow("Train 2 times (toy)").text


def test_a_run_on_a_menus_default_is_found_after_that_has_changed(visit, monkeypatch):
    monkeypatch.setattr(two_models, "_agreement_cost", lambda *_: {"seconds": 30})
    page = visit("compare", vectors="open")
    first = open_file(page, "b.txt", vectors_with("ant")).link["vectors"]
    open_file(page, "a.txt", vectors_with("ant") + b"ox 1 1 1\n").press("Compare A and B").finish()
    assert page.links["Compare A and B (a.txt, b.txt)"][1]["b"] == first


def test_a_reading_that_cannot_be_kept_leaves_the_one_before(visit, monkeypatch):
    page = visit("corpus", view="text")
    page.app.query_params["corpus"] = name = add_text(page, "a.txt", "Ant ant")
    monkeypatch.setattr("w2v_app.jobs.budget.MemoryBudget.allowance", lambda *_: -(10**6))
    page.run().app.toggle(key=f"reading-{name}-case").set_value(True)
    assert "the server has room for" in page.press("Read again").text
    assert list(page.workspace.corpora) == [name]
