"""Slow work stands still while a page is drawn."""

import threading

import numpy as np

import w2v_core as w2v
from w2v_app.jobs import runner
from w2v_app.jobs.server import new_key
from w2v_app.jobs.task import Task
from w2v_app.sources.corpora import load_built_in


def reporting_once(seconds):
    return Task("Work", (), seconds, lambda report: report(0.5), seconds)


def test_a_run_waits_for_a_redraw_and_the_redraws_own_work_does_not(server, ended, monkeypatch):
    monkeypatch.setattr(runner, "LONGEST_PAUSE", 60)
    monkeypatch.setattr(runner, "PRESSING_SECONDS", 60)
    space = server.enter(new_key())
    with space.runner.redraws.one():
        slow = space.start(reporting_once(30))
        assert ended(space.start(reporting_once(0))).state == "finished"
        assert not slow.ended.wait(0.05)
    assert ended(slow).state == "finished"


def test_pages_that_never_stop_do_not_starve_a_run(server, ended, monkeypatch):
    monkeypatch.setattr(runner, "PRESSING_SECONDS", 60)
    space = server.enter(new_key())
    chatty = Task("Work", (), 0, lambda report: [report(n / 1000) for n in range(1000)], 30)
    with space.runner.redraws.one():
        assert ended(space.start(chatty)).state == "finished"


def test_the_engine_stands_still_during_a_report_and_gives_the_same_vectors(monkeypatch):
    monkeypatch.setattr("w2v_core.threads.REPORT_SECONDS", 0.001)
    corpus, settings = load_built_in("village"), w2v.SkipGram(dim=8, epochs=2)
    pause, seen = threading.Event(), []

    def look_twice(progress):
        while len(seen) < 2:
            pause.wait(0.2)  # the batch under way may still land
            seen.append(progress.vectors().matrix.copy())

    paused = w2v.train(corpus, settings, look_twice)
    assert np.array_equal(*seen)
    assert np.array_equal(paused.vectors.matrix, w2v.train(corpus, settings).vectors.matrix)
