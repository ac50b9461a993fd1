import json
from dataclasses import asdict

from w2v_app.sources import ladder
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_app.sources.questions import load_questions
from w2v_core import SkipGram, train
from w2v_core.evaluate.scoring import score_analogies


def traces(page, place=0):
    return json.loads(page.charts[place].proto.spec)["data"]


def try_rung(page, name):
    page.set("climb", list(ladder.RUNGS).index(name)).app.button(key="try-rung").click()
    return page.run()


def test_the_recording_is_of_the_ladder_as_it_stands():
    rungs = ladder.load_recording().rungs
    assert {name: rung.settings for name, rung in rungs.items()} == {
        name: ladder.recipe(name) for name in ladder.RUNGS
    }
    toy, *lower, top = rungs.values()
    assert SkipGram(**toy.settings) == settings_for(load_built_in("toy"))
    assert SkipGram(**top.settings) == SkipGram(seed=top.settings["seed"])
    assert {(rung.tokens, rung.asked) for rung in lower} == {(lower[0].tokens, top.asked)}
    assert top.tokens > lower[0].tokens


def test_the_script_records_what_training_gives(repository, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(repository)
    from scripts.record_ladder import record

    monkeypatch.setattr(ladder, "RUNGS", {n: ladder.RUNGS[n] for n in ("toy", "corpus", "text")})
    village, questions = load_built_in("village"), load_questions("village")
    recording = record(village, 900, questions, ["king", "paris"], "The village")
    _, part, whole = recording.rungs.values()
    assert 900 <= part.tokens < 910
    assert 0 < part.asked == whole.asked < recording.total  # the part lacks some of the words
    vectors = train(village, SkipGram(**whole.settings)).vectors
    assert whole.neighbors == {"king": [word for word, _ in vectors.neighbors("king", 6)]}
    assert whole.right <= score_analogies(vectors, questions.questions).right
    (tmp_path / "ladder.json").write_text(json.dumps(asdict(recording)))
    assert ladder.load_recording(tmp_path / "ladder.json") == recording


def test_the_ladder_shows_the_recording_and_names_every_change(visit):
    page, rungs = visit("real"), ladder.load_recording().rungs
    assert traces(page)[0]["x"] == [rung.accuracy for rung in rungs.values()][1:]
    assert ", ".join(rungs["text"].neighbors["music"]) in page.set("follow", "music").text
    assert f"gets **{rungs['text'].right:,}**" in page.text
    page.set("climb", 1)
    assert "12 words → 3 million words, epochs 80 → 5, min count 1 → 5" in page.text
    assert ", ".join(rungs["corpus"].neighbors["music"]) in page.text
    assert "one thing at a time" not in page.text
    assert "3 of 3" in page.set("climb", 0).text


def test_a_rung_puts_its_settings_in_the_sidebar_and_is_tried(visit):
    page = try_rung(visit("real", model="glove", x_max=3), "tables").finish()
    assert (page.link["corpus"], page.link["tied"]) == ("village", "0")
    assert not {"model", "x_max", "min_count"} & page.link.keys()
    sidebar = {name: page.app.number_input(key=name).value for name in ("dim", "window", "epochs")}
    assert sidebar == {"dim": 100, "window": 1, "epochs": 5}
    assert page.text.count("village questions right") == 1
    assert try_rung(page, "window").finish().text.count("village questions right") == 2
    assert "but for your dimensions 9" in page.set("dim", 9).text


def test_a_rung_keeps_the_chosen_corpus(visit):
    page = try_rung(visit("real", corpus="glitters"), "rate")
    assert page.link["corpus"] == "glitters"
    assert "do not cover its words" in page.text
