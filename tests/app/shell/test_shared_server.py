"""What a visitor sees of the queue and the memory budget."""

import shlex
import threading

import numpy as np
import pytest
import streamlit as st
from streamlit.runtime.secrets import Secrets
from streamlit.testing.v1.util import patch_config_options

import w2v_core as w2v
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.server import new_key
from w2v_app.jobs.task import Task
from w2v_app.session.visitor import visitors
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core.models import cost


@pytest.fixture
def server(monkeypatch):
    """`server(W2V_MEMORY_MB=450)` restarts with these settings."""

    def restart(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, str(value))
        st.cache_resource.clear()

    restart()
    yield restart
    st.cache_resource.clear()


@pytest.fixture
def busy(server):
    """Someone else's run, which lasts as long as the test."""
    done = threading.Event()
    visitors().enter(new_key()).start(Task("Secret", (), 0, lambda _: done.wait(), 30))
    yield
    done.set()


def bars(page):
    return [bar.proto.text.replace("\\", "") for bar in page.app.get("progress")]


def test_the_place_in_line_is_shown_and_moves_up(visit, busy):
    first, second, classmate = (
        visit("training", corpus="village", epochs=200, seed=seed).press("Train")
        for seed in (1, 2, 2)
    )
    assert bars(first) == ["Train: **next in line**, to start in about 30 seconds"]
    assert "number 2 in line" in bars(second)[0]
    assert "You share it with 1 other." in classmate.text
    assert not bars(first.press("Stop"))
    assert "goes on for others" in second.press("Stop").text
    assert "next in line" in bars(classmate.run())[0]
    assert "Secret" not in classmate.text
    classmate.press("Stop")


def test_a_run_that_is_too_large_is_refused_with_the_command_that_does_it(visit, server):
    server(W2V_MEMORY_MB=450)
    page = visit("training", corpus="sotu", dim=1000, where="year>1800")
    assert "more than the server can spare. Choose smaller settings" in page.text
    assert "Train" not in [button.label for button in page.app.button]
    words = shlex.split(page.app.code[0].value.splitlines()[0])
    assert words[:3] == ["w2v", "train", "sotu"]
    assert [words[words.index(flag) + 1] for flag in ("--dim", "--where")] == ["1000", "year>1800"]


def test_the_command_of_a_refused_run_gives_the_same_model(visit, server, w2v, tmp_path):
    server(W2V_LONGEST_RUN_MINUTES=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cost, "training", lambda *_: cost.Cost(seconds=600, memory=0))
        page = visit("training", corpus="toy", seed=7)
    assert "would take about 10 minutes" in page.text
    words = shlex.split(page.app.code[0].value.splitlines()[0])[1:]
    words[words.index("-o") + 1] = str(out := tmp_path / "model.w2v")
    w2v(*words)
    assert np.array_equal(_loaded(out), _toy_vectors(seed=7))


def _loaded(path):
    return w2v.load_vectors(path).matrix


def _toy_vectors(seed):
    toy = load_built_in("toy")
    return w2v.train(toy, settings_for(toy, seed=seed)).vectors.matrix


def test_a_paste_past_the_servers_memory_is_refused(visit, server):
    server(W2V_MEMORY_MB=450)
    page = visit("corpus", view="text", add="paste").set("pasted", "a b c\n" * 400_000)
    assert "past the limit" in page.press("Use this text").text
    assert not page.workspace.corpora


def test_the_notice_of_a_dropped_run_stays_until_it_is_dismissed(visit, server):
    server(W2V_RUNS_KEPT=4)
    page = visit("corpus")
    space = page.workspace
    for number in range(5):
        job = space.start(Task(f"Run {number}", (), 0, lambda _: 0, 30))
        job.result()
        space.keep(Run(job, "training"))
    for _ in range(2):
        assert "Gone, because a workspace keeps 4 runs:**\n\n- Run 0\n" in page.run().text
    assert "Gone" not in page.press("Dismiss").text


def test_a_mistyped_setting_is_named(visit, server):
    server(W2V_KEEP_MINUTES="an hour")
    assert "W2V_KEEP_MINUTES must be a whole number" in visit().text


def test_settings_can_be_given_as_streamlit_secrets(visit, server, tmp_path, monkeypatch):
    (secrets := tmp_path / "secrets.toml").write_text('W2V_MEMORY_MB = "777"')
    monkeypatch.setenv("W2V_MEMORY_MB", "")
    monkeypatch.setattr(st, "secrets", Secrets())
    with patch_config_options({"secrets.files": [str(secrets)], "server.fileWatcherType": "none"}):
        assert visitors().limits.memory_mb == 777


def test_a_tab_that_outlasts_its_workspace_is_told(visit, server):
    page = visit("corpus", view="text", add="paste").set("pasted", "red green blue")
    page.press("Use this text")
    server()
    assert "Your text “red green blue”" in page.run().text


def test_a_slow_run_holds_on_to_the_quick_one_that_it_reads(visit, busy):
    page = visit("explore", corpus="village", view="trust", runs=20, word="king")
    page.press("Retrain 20 times")
    (run,) = page.workspace.slow_runs
    assert run.job.task.sources[1] in [job.value for job in run.inputs]
    page.press("Stop")


def test_a_label_that_the_browser_remembers_from_before_a_restart_is_no_choice(visit):
    page = visit("corpus", view="tokens", corpus="my-0123456789", word="liberty")
    link, menu = page.link, page.app.selectbox(key="corpus")
    states = page.app._tree.get_widget_states()
    next(each for each in states.widgets if each.id == menu.id).string_value = "Yours: a.zip"
    page.app._run(states)
    assert page.link == link
    assert "not in your workspace" in page.text
