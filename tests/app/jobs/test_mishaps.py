"""Work that fails, grows, floods the queue or loses its visitor."""

import gc
import threading
import weakref
from unittest.mock import Mock

import numpy as np
import pytest

from w2v_app.jobs.budget import MB
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.queue import QUICK_AT_ONCE
from w2v_app.jobs.server import new_key
from w2v_app.jobs.task import Task
from w2v_core.errors import InputError, Stop
from w2v_core.io.documents.read import read_text

LONG_GONE = 600


def raising(error):
    return Mock(side_effect=error)


def test_a_job_that_gets_no_thread_fails_and_frees_its_queue(server, task, work, monkeypatch):
    space = server.enter(new_key())
    with monkeypatch.context() as patch:
        patch.setattr(threading.Thread, "start", raising(RuntimeError("can't start new thread")))
        failed = space.start(task)
    with pytest.raises(InputError, match="too busy"):
        failed.result()
    assert space.start(task).state == "running"


def test_work_that_exits_frees_its_queue(server, task, ended):
    space = server.enter(new_key())
    assert ended(space.start(Task("Exit", (), 0, raising(SystemExit), 60))).state == "failed"
    assert space.start(task).state == "running"


def test_running_out_of_memory_is_a_message(server):
    with pytest.raises(InputError, match="ran out of memory"):
        server.enter(new_key()).start(Task("Work", (), 0, raising(MemoryError))).result()


@pytest.mark.parametrize("kind", [InputError, ZeroDivisionError])
def test_a_failed_job_lets_go_of_the_works_arrays(server, begin, ended, kind):
    made = []

    def fail(_):
        table = np.empty(10)
        made.append(weakref.ref(table))
        try:
            raise KeyError
        except KeyError as cause:
            raise kind from cause

    job = ended(begin(server.enter(new_key()), Task("Work", (), 0, fail, 60)))
    gc.collect()
    assert (type(job.error), made[0]()) == (kind, None)


@pytest.mark.parametrize("error", [Stop, InputError])
def test_what_a_stopped_or_failed_run_read_is_still_counted(server, begin, ended, error):
    space = server.enter(new_key())
    ended(begin(space, Task("Work", (np.empty(9 * MB, np.uint8),), 0, raising(error), 60)))
    assert space.spare == pytest.approx(91 * MB, rel=0.01)


def test_what_a_result_computes_when_it_is_used_is_counted(server, begin, ended):
    space = server.enter(new_key())
    job = ended(begin(space, Task("Work", (), 0, lambda _: {}, 60)))
    job.value["index"] = np.empty(9 * MB, np.uint8)
    server.sweep()
    assert space.spare == pytest.approx(91 * MB, rel=0.01)


def test_what_a_file_computes_when_it_is_used_is_counted(server):
    space, corpus = server.enter(new_key()), read_text(" ".join(f"w{n}" for n in range(20_000)))
    space.add_corpus(corpus)
    before = space.spare
    assert corpus.index
    server.sweep()
    assert before - space.spare > 400_000


def test_a_class_that_has_left_does_not_keep_the_next_run_out(server, clock, begin, ended):
    for seed in range(8):
        space = server.enter(new_key())
        ended(begin(space, Task("Work", (), seed, lambda _: np.empty(10 * MB, np.uint8), 60)))
        space.visitor.close_tab()
    clock.now += LONG_GONE
    server.sweep()
    assert server.enter(new_key()).refusal(Task("Next", (), 0, int, 60, memory=50 * MB)) is None


def test_no_one_loses_a_run_that_another_is_using_since_that_frees_nothing(server, begin, ended):
    teacher, student = server.enter(new_key()), server.enter(new_key())
    shown, large = (Task(n, (), 0, lambda _: np.empty(25 * MB, np.uint8), 60) for n in "ab")
    for space in (teacher, student):
        ended(begin(space, shown))
    teacher.on_screen = set()
    ended(begin(teacher, large))
    assert (len(teacher.runs), teacher.losses) == (2, [])


def test_a_flood_of_quick_work_from_one_visitor_holds_up_no_other(server, new_work):
    hasty, other = server.enter(new_key()), server.enter(new_key())
    flood = [hasty.start(Task("Slide", (), number, new_work())) for number in range(50)]
    assert other.start(Task("Redraw", (), 0, new_work())).state == "running"
    assert sum(job.active for job in flood) <= 3 * QUICK_AT_ONCE
    assert flood[-1].active


def test_removing_one_text_spares_the_run_on_another_that_was_shown_beside_it(server, ended):
    space, texts = server.enter(new_key()), [read_text("a b"), read_text("c d")]
    link = dict(zip(("corpus", "other"), map(space.add_corpus, texts), strict=True))
    on_first, on_a_part = (
        ended(space.start(Task(name, (text,), 0, lambda _: 0, 60)))
        for name, text in {"Whole": texts[0], "Part": read_text("c", name="c")}.items()
    )
    for job in (on_first, on_a_part):
        space.keep(Run(job, "compare", link))
    assert space.remove(link["other"]) == ["Part (c)"]
    assert [(run.job, run.link) for run in space.runs] == [(on_first, {"corpus": link["corpus"]})]


def test_work_on_a_text_that_is_removed_meanwhile_is_not_cached(server, ended):
    space, corpus, go = server.enter(new_key()), read_text("a b c"), threading.Event()
    name, task = space.add_corpus(corpus), Task("Count", (corpus,), 0, lambda _: go.wait())
    job = space.start(task)
    space.remove(name)
    go.set()
    ended(job)
    assert space.find(task) is None


def test_one_whose_run_ended_while_they_were_away_is_told(server, task, clock, begin, ended):
    space = server.enter(new_key())
    job = begin(space, task)
    space.visitor.close_tab()
    clock.now += LONG_GONE
    ended(job)
    assert "was stopped, since you were away" in "".join(space.notices)


def test_a_kept_run_is_found_again_after_its_quick_input_has_left_the_cache(server, ended):
    space, quick = server.enter(new_key()), Task("Train", (), 0, lambda _: np.empty(9))

    def slow():
        return Task("Check", (space.start(quick).result(),), 0, lambda _: "stable", 60)

    space.keep(Run(ended(space.start(slow())), "explore", inputs=(space.find(quick),)))
    for number in range(3):
        space.start(Task("Other", (), number, lambda _: np.empty(15 * MB, np.uint8))).result()
    gc.collect()
    assert space.find(slow()).value == "stable"


def test_the_sweeper_outlives_an_error(server, monkeypatch, caplog):
    monkeypatch.setattr("w2v_app.jobs.server.SWEEP_SECONDS", 0)
    monkeypatch.setattr("w2v_app.jobs.server.GC_THRESHOLDS", gc.get_threshold())
    monkeypatch.setattr(server, "sweep", raising([MemoryError, SystemExit]))
    with pytest.raises(SystemExit):
        server.sweep_forever()
    assert "MemoryError" in caplog.text
