"""Sharing, stopping, keeping and expiring."""

import pytest

from w2v_app.jobs.budget import ServerLimits
from w2v_app.jobs.files import MAX_CORPORA
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.queue import GRACE_SECONDS
from w2v_app.jobs.server import Server, is_key, new_key
from w2v_app.jobs.task import Task
from w2v_app.wording import yours
from w2v_core.errors import InputError
from w2v_core.io.documents.read import read_text
from w2v_core.models.train import MODELS

KEEP_SECONDS = 3600
RUNS_KEPT = 12


def test_equal_requests_share_one_run_and_its_result(server, task, work, begin, ended):
    ann, bob, late = (server.enter(new_key()) for _ in range(3))
    job = begin(ann, task)
    assert bob.find(task) is None
    assert bob.is_active_for_others(task)
    assert begin(bob, task) is job
    work.may_end.set()
    assert ended(job).value == "whole"
    assert late.find(task) is job
    assert work.starts == 1


def test_one_visitors_stop_does_not_end_the_run_for_another(server, task, work, begin, ended):
    ann, bob = server.enter(new_key()), server.enter(new_key())
    job = begin(ann, task)
    begin(bob, task)
    ann.stop(job)
    assert ann.find(task) is None
    assert "goes on for others" in ann.notices[0]
    assert (job.state, job.audience) == ("running", 1)
    work.may_end.set()
    assert ended(job).state == "finished"


def test_a_stopped_run_is_labeled_private_and_gives_way_to_a_finished_one(
    server, task, work, begin, ended
):
    ann, bob = server.enter(new_key()), server.enter(new_key())
    job = begin(ann, task)
    ann.stop(job)
    assert (ended(job).state, job.value) == ("stopped", "half")
    assert ann.find(task) is job
    assert bob.find(task) is None
    work.may_end.set()
    ended(begin(bob, task))
    assert ann.find(task).value == "whole"


def test_work_survives_a_refresh_but_ends_when_no_one_returns(server, task, clock, begin, ended):
    key = new_key()
    space = server.enter(key)
    job = begin(space, task)
    space.visitor.close_tab()
    clock.now += GRACE_SECONDS - 1
    assert (job.state, job.audience) == ("running", 1)
    assert server.enter(key).find(task) is job
    space.visitor.close_tab()
    clock.now += GRACE_SECONDS
    assert ended(job).state == "stopped"


def test_work_on_a_visitors_own_text_is_not_shared_even_if_the_text_is_the_same(server, ended):
    ann, bob = server.enter(new_key()), server.enter(new_key())
    hers, his = (Task("Work", (read_text("a b c"),), 1, lambda _: "result") for _ in range(2))
    ended(ann.start(hers))
    assert ann.find(his).value == "result"
    assert bob.find(his) is None


def test_a_failure_is_handed_over_and_not_cached(server, ended):
    def fail(_):
        raise InputError("Too few words.")

    space, task = server.enter(new_key()), Task("Work", (), 1, fail)
    assert str(ended(space.start(task)).error) == "Too few words."
    assert space.find(task) is None


def test_a_workspace_is_dropped_an_hour_after_its_last_tab(server, clock):
    key = new_key()
    space = server.enter(key)
    name = space.add_corpus(read_text("a b c"))
    clock.now += 2 * KEEP_SECONDS
    server.sweep()
    assert name in space.corpora
    space.visitor.close_tab()
    clock.now += KEEP_SECONDS
    server.sweep()
    assert not server.enter(key).corpora


def test_quick_runs_never_push_out_a_slow_one_and_a_slow_one_goes_with_notice(server, begin, ended):
    space = server.enter(new_key())
    slow = ended(begin(space, Task("Slow", (), 0, lambda _: 0, seconds=60)))
    for number in range(2 * RUNS_KEPT):
        ended(begin(space, Task("Quick", (), number, lambda _: 0)))
    assert slow in [run.job for run in space.runs]
    assert not space.losses
    for number in range(RUNS_KEPT):
        ended(begin(space, Task("Later", (), number, lambda _: 0, seconds=60)))
    assert len(space.runs) == 2 * RUNS_KEPT
    assert [title for title, _ in space.losses] == ["Slow"]


def test_a_quick_run_never_pushes_out_a_slow_one_from_a_full_workspace(server, begin, ended):
    space = server.enter(new_key())
    for number in range(RUNS_KEPT):
        ended(begin(space, Task("Slow", (), number, lambda _: 0, seconds=60)))
    ended(begin(space, Task("Quick", (), 0, lambda _: 0)))
    assert sum(not run.job.task.quick for run in space.runs) == RUNS_KEPT


def test_one_corpus_too_many_is_refused_and_nothing_is_lost(server):
    space = server.enter(new_key())
    names = [space.add_corpus(read_text("a " * (n + 2))) for n in range(MAX_CORPORA)]
    with pytest.raises(InputError, match="Remove one"):
        space.add_corpus(read_text("one more"))
    assert list(space.corpora) == names
    assert space.add_corpus(read_text("a a")) == names[0]


def test_only_a_whole_key_is_a_key():
    assert is_key(new_key())
    assert not any(map(is_key, ["", "abc", new_key()[1:], new_key() + "\n", None, ["a"]]))


@pytest.mark.parametrize("restart", [False, True])
def test_one_who_returns_is_told_what_is_gone_and_why(server, clock, begin, ended, restart):
    key = new_key()
    space = server.enter(key)
    space.add_corpus(read_text("a b c", name="letters"))
    ended(begin(space, Task("Train", (), 0, lambda _: 0, seconds=60)))
    ended(begin(space, Task("Quick", (), 0, lambda _: 0)))
    in_browser = server.inventory(space)
    server.report_losses(in_browser, space)
    assert not space.losses  # a refresh
    space.visitor.close_tab()
    clock.now += KEEP_SECONDS
    server.sweep()
    server = Server(ServerLimits()) if restart else server
    space = server.enter(key)
    for _tab in range(2):
        server.report_losses(in_browser, space)
    why = "the server restarted" if restart else "you were away for more than 60 minutes"
    assert space.losses == [("Your text letters", why), ("Train", why)]


@pytest.mark.parametrize("stored", [None, "", "{", "[]", '{"titles": 3}', "[" * 40_000, 7])
def test_a_damaged_list_in_the_browser_is_ignored(server, stored):
    space = server.enter(new_key())
    server.report_losses(stored, space)
    assert not space.losses


def test_the_same_text_under_another_name_keeps_its_first_name_and_its_runs(server, begin, ended):
    space = server.enter(new_key())

    def comparing(name):
        return Task("Compare", (space.corpora[name],), 0, lambda _: "found", seconds=60)

    job = ended(begin(space, comparing(space.add_corpus(read_text("a b c", name="a.zip")))))
    assert space.find(comparing(space.add_corpus(read_text("a b c", name="b.zip")))) is job
    assert space.notices == ["You already have b.zip, as a.zip."]


def test_texts_that_differ_only_as_written_are_two(server):
    space, texts = server.enter(new_key()), ["Eat, Grandma!", "eat grandma"]
    names = [space.add_corpus(read_text(text)) for text in texts * 2]
    assert [space.corpora[name].sentence(0) for name in names] == texts * 2
    assert len(space.corpora) == 2


def test_names_that_look_alike_are_told_apart(server):
    space = server.enter(new_key())
    for number, name in enumerate(["é a", "e\u0301  a", "é a (2)", "toy"]):
        space.add_corpus(read_text("a " * (number + 1), name=name))
    assert [*space.files.titles.values()] == ["é a", "e\u0301  a (2)", "é a (2) (2)", "toy (2)"]


def test_runs_are_called_by_what_sets_them_apart(server, begin, ended):
    space, text = server.enter(new_key()), read_text("a b c", name="a.zip")
    for split, dim in [("year<1900", 8), ("year<1950", 8), ("year<1950", 16)]:
        settings = ((("split", split), ("against", "")), MODELS["skipgram"](dim=dim))
        ended(begin(space, Task("Compare", (text,), settings, lambda _: 0, seconds=60)))
    assert list(space.titles.values()) == [
        "Compare (a.zip) · split year<1900, dimensions 8",
        "Compare (a.zip) · split year<1950, dimensions 8",
        "Compare (a.zip) · split year<1950, dimensions 16",
    ]


def test_a_run_goes_alone_or_with_what_was_made_from_it(server, begin, ended):
    space, other = server.enter(new_key()), server.enter(new_key())
    tasks = [Task(name, (), 0, lambda _: 0, seconds=60) for name in ("Train", "Check", "Count")]
    train, check, count = (ended(space.start(task)) for task in tasks)
    for run in (Run(train, ""), Run(check, "", inputs=(train,)), Run(count, "")):
        space.keep(run)
    assert space.remove_run(train) == ["Check"]
    assert [space.find(task) for task in tasks] == [None, None, count]
    assert other.find(tasks[0]) is train
    assert begin(space, tasks[0]) is space.find(tasks[0]) is train


def test_a_menu_keeps_the_part_of_a_long_title_that_differs():
    long = "embeddings-of-{}-whole-archive-final.txt"
    titles = {"a": long.format("the"), "b": long.format("the") + " (2)", "c": long.format("our")}
    assert list(yours(titles).values()) == [
        "Yours: embeddings-…rchive-final.txt",
        "Yours: embeddings-…ve-final.txt (2)",
        "Yours: embeddings-of-our-whole-archive-final.txt",
    ]
