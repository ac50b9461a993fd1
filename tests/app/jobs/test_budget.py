"""The memory budget: where it comes from, how it is measured, and what gives way."""

import gc
import tracemalloc
import weakref

import numpy as np
import psutil
import pytest

import w2v_core as w2v
from w2v_app.jobs.budget import MB, ServerLimits, memory_here
from w2v_app.jobs.cache import MOST_RESULTS
from w2v_app.jobs.memory import blocks_of, merged, total
from w2v_app.jobs.queue import GRACE_SECONDS
from w2v_app.jobs.server import Server, new_key
from w2v_app.jobs.task import Task
from w2v_app.jobs.uploads import reading_text
from w2v_app.sources.origins import Origin
from w2v_app.sources.questions import QuestionSet
from w2v_app.sources.vectors import opening_cost
from w2v_core.errors import InputError
from w2v_core.files.streams import Upload
from w2v_core.io.documents.read import read_text
from w2v_core.io.vectors.load import Opened
from w2v_core.models import cost


def result_of(megabytes, name="Work", seconds=60):
    return Task(name, (), megabytes, lambda _: np.empty(megabytes * MB, np.uint8), seconds)


def file_of(megabytes):
    vectors = w2v.Vectors(["a"], np.empty((1, megabytes * MB // 4), np.float32))
    return Opened("a.bin", "binary", vectors)


@pytest.fixture(scope="module")
def prose():
    """100,000 words that are as unevenly common as real ones."""
    ranks = np.random.default_rng(0).zipf(1.25, (5000, 20)) % 20_000
    return "\n".join(" ".join(f"w{rank}" for rank in sentence) for sentence in ranks)


@pytest.mark.parametrize(
    ("groups", "files"),
    [
        ("0::/", {"memory.max": 500 * MB}),
        ("0::/pods/one", {"pods/memory.max": 500 * MB, "pods/one/memory.max": "max"}),
        ("4:memory:/docker/1f", {"memory/memory.limit_in_bytes": 500 * MB}),
        ("4:memory:/a", {"memory/a/memory.limit_in_bytes": 500 * MB, "memory.max": 900 * MB}),
    ],
)
def test_a_containers_limit_is_found(tmp_path, groups, files):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert memory_here(tmp_path) == 500 * MB


def test_with_no_container_the_budget_fits_the_machine(tmp_path):
    assert memory_here(tmp_path) == psutil.virtual_memory().total
    assert ServerLimits.from_environment({}).memory_mb == pytest.approx(
        0.8 * memory_here() / MB, abs=1
    )


def test_the_environment_sets_the_limits_and_nonsense_is_named():
    limits = ServerLimits.from_environment(
        {"W2V_MEMORY_MB": " 900 ", "W2V_KEEP_MINUTES": "5", "W2V_RUNS_KEPT": ""}
    )
    assert (limits.memory_mb, limits.keep_minutes, limits.runs_kept) == (900, 5, 12)
    for text in ("1GB", "100", "-1"):
        with pytest.raises(InputError, match="W2V_MEMORY_MB must be"):
            ServerLimits.from_environment({"W2V_MEMORY_MB": text})


def test_an_array_counts_once_wherever_it_is_and_whole_behind_a_view():
    array = np.zeros(MB, np.uint8)
    one, other = {"a": [array, array], "b": (np.copy(array),)}, [array[:10], lambda: array]
    assert total(blocks_of(other)) == pytest.approx(MB, rel=0.01)
    assert total(merged([blocks_of(one), blocks_of(other)])) == pytest.approx(2 * MB, rel=0.01)


def test_a_corpus_and_its_model_weigh_what_python_allocated_for_them(prose):
    def make():
        corpus = read_text(prose)
        return corpus, w2v.train(corpus, w2v.SkipGram(epochs=1, min_count=2))

    make()  # for its imports
    tracemalloc.start()
    made = make()
    gc.collect()
    allocated, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert total(blocks_of(*made)) == pytest.approx(allocated, rel=0.15)


@pytest.mark.parametrize(
    "settings",
    [
        w2v.SkipGram(epochs=1, dim=300, min_count=1),
        w2v.CBOW(epochs=1, loss="hierarchical"),
        w2v.FastText(epochs=1),
        w2v.GloVe(epochs=1, min_count=1),
        w2v.SVD(dim=20),
    ],
    ids=lambda settings: settings.name,
)
def test_training_takes_less_memory_than_estimated_but_not_far_less(prose, settings):
    corpus = read_text(prose)
    tracemalloc.start()
    w2v.train(corpus, settings)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < cost.training(corpus, settings)["memory"] < 5 * peak


def test_a_run_that_would_not_fit_is_refused_and_never_starts(server, work, ended):
    space, task = server.enter(new_key()), Task("Work", (), 0, work, 60, memory=90 * MB)
    assert space.refusal(task) is None
    space.add_opened(file_of(12), "a")
    assert "about 90 MB of memory, which is 2 MB more than" in str(space.refusal(task))
    assert (ended(space.start(task)).state, work.starts) == ("failed", 0)


def test_a_refusal_names_the_remedy_that_would_work(server, work):
    owner, other = server.enter(new_key()), server.enter(new_key())
    owner.add_opened(file_of(12), "a")
    just_over, huge = (Task("Work", (), 0, work, 60, memory=n * MB) for n in (88.2, 101))
    assert "Remove a file" in str(owner.refusal(just_over))
    assert "kB more than" in str(owner.refusal(just_over))
    assert "Other visitors" in str(other.refusal(just_over))
    assert "smaller settings" in str(owner.refusal(huge))


def test_a_server_can_refuse_long_runs(work):
    space = Server(ServerLimits(longest_run_minutes=2)).enter(new_key())
    assert space.refusal(Task("Work", (), 0, work, 120)) is None
    assert "allows a run 2 minutes" in str(space.refusal(Task("Work", (), 0, work, 600)))


def test_the_cache_drops_the_least_recently_used_but_what_a_workspace_holds_is_shared(
    server, begin, ended
):
    teacher, student = server.enter(new_key()), server.enter(new_key())
    tasks = [result_of(6, name) for name in "abcd"]
    ended(begin(teacher, tasks[0]))
    for each in tasks[1:]:
        ended(student.start(each))
    assert [student.find(each) is not None for each in tasks] == [True, False, True, True]


def test_play_with_the_toy_does_not_push_a_prepared_run_out_of_the_cache(server, ended):
    space, prepared = server.enter(new_key()), result_of(1)
    ended(space.start(prepared))
    toys = [Task("Toy", (), n, lambda _: 0) for n in range(MOST_RESULTS + 5)]
    for toy in toys:
        ended(space.start(toy))
    assert space.find(prepared)
    assert not space.find(toys[0])


def test_the_cache_gives_way_to_a_run(server, work, begin, ended):
    space, cached = server.enter(new_key()), result_of(10)
    ended(space.start(cached))
    assert begin(space, Task("Large", (), 0, work, 60, memory=95 * MB)).state == "running"
    assert space.find(cached) is None


def test_a_run_that_thirty_hold_counts_once(server, begin, ended):
    students = [server.enter(new_key()) for _ in range(30)]
    for student in students:
        ended(begin(student, result_of(30)))
    assert not any(student.losses for student in students)
    assert students[0].runner.budget.spare == pytest.approx(70 * MB, rel=0.01)


def test_the_absent_lose_runs_first_then_whoever_holds_most_and_all_are_told(
    server, clock, begin, ended
):
    absent, greedy, modest = (server.enter(new_key()) for _ in range(3))
    ended(begin(absent, result_of(9, "Left behind")))
    absent.visitor.close_tab()
    clock.now += 2 * GRACE_SECONDS
    for name in "abc":
        ended(begin(greedy, result_of(9, name)))
    for name, size in {"d": 3, "e": 3, "f": 9}.items():
        for space in (greedy, modest):
            space.on_screen = set()
        ended(begin(modest, result_of(size, name)))
    assert absent.losses == [("Left behind", "the server was short of memory")]
    assert [title for title, _ in greedy.losses] == ["a"]
    assert (len(greedy.runs), len(modest.runs), modest.losses) == (2, 3, [])


def test_a_run_on_screen_is_never_dropped(server, begin, ended):
    space = server.enter(new_key())
    for name in "abc":
        ended(begin(space, result_of(20, name)))
    assert (len(space.runs), space.losses) == (3, [])


def test_one_visitors_files_leave_room_for_others_and_are_never_dropped(server):
    spaces = [server.enter(new_key()) for _ in range(3)]
    with pytest.raises(InputError, match=r"takes 16 MB .* room for 15 MB"):
        spaces[0].add_opened(file_of(16), "a")
    for space in spaces[:2]:
        space.add_opened(file_of(14), "a")
    with pytest.raises(InputError, match="room for 2 MB"):
        spaces[2].add_opened(file_of(3), "a")
    assert spaces[2].add_corpus(read_text("a b c"))
    assert [len(space.opened) for space in spaces] == [1, 1, 0]


def test_removing_a_text_frees_it_and_all_that_was_made_from_it(server, begin, ended):
    space, corpus = server.enter(new_key()), read_text("a b c")
    name, alive = space.add_corpus(corpus), weakref.ref(corpus)
    ended(begin(space, Task("Train", (corpus,), 0, lambda _, text=corpus: text.ids, 60)))
    ended(space.start(Task("Count", (corpus,), 0, lambda _: 0)))
    del corpus
    space.remove(name)
    gc.collect()
    assert alive() is None


def test_question_files_are_counted_until_they_are_removed(server):
    space = server.enter(new_key())
    names = [space.add_questions(QuestionSet(name, "", (), (name * MB,)), name) for name in "ab"]
    for name, spare in zip(names, (98, 99), strict=True):
        assert space.spare == pytest.approx(spare * MB, rel=0.001)
        space.remove(name)
    assert space.spare == pytest.approx(100 * MB, rel=0.001)


@pytest.mark.parametrize(("name", "state"), [("a.txt", "finished"), ("a.zip", "waiting")])
def test_a_small_plain_upload_does_not_wait_for_a_large_run(work, name, state):
    space = Server(ServerLimits(memory_mb=1000)).enter(new_key())
    space.start(Task("Large", (), 0, work, 3600, memory=500 * MB))
    job = space.start(reading_text(Origin(files=(Upload(name, b"a b c"),)), space.spare))
    assert job.state == "waiting" or job.result().n_tokens == 3
    assert job.state == state


def test_the_densest_plain_upload_is_still_read():
    table = Upload("a.csv", b"text\n" + b"a\n" * 50_000)
    assert reading_text(Origin(files=(table,)), 10**9).run(float).n_documents == 50_000


def test_asking_for_more_words_than_a_set_has_needs_no_more_memory():
    every, too_many = (opening_cost("glove-wiki-gigaword-50", n) for n in (400_000, 3_000_000))
    assert every == too_many
    assert 400_000 * 50 * 4 < every["memory"] < 300 * MB
