"""Getting the result of slow work onto a page: at once, or by a button, progress and Stop.

cached   work that is always brief
now      work that a click has just asked for
offer    work that may need a button; None until there is a result
need     the same, but the page ends until there is a result
"""

import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import streamlit as st

from w2v_app import wording
from w2v_app.jobs.holdings import Run
from w2v_app.jobs.queue import Job
from w2v_app.jobs.task import T, Task
from w2v_app.jobs.workspace import MAX_ACTIVE
from w2v_app.session import frame, link
from w2v_app.session.visitor import workspace
from w2v_app.wording import plain
from w2v_core import Corpus, InputError
from w2v_core.options import Options

LINK_SECONDS = 2  # of quick work on one page, in all; what would pass it gets a button
PATIENCE_SECONDS = 4  # quick work that takes longer gets a progress bar after all
POLL_SECONDS = 0.3
UPDATES_PER_SECOND = 3  # of all visitors' progress bars, so that pages keep their speed
STOP_SECONDS = 1  # that Stop waits for the work to end
RECORDED = ":gray-badge[Recorded] :small[This was run in advance, with these settings.]"

Live = Callable[[Any], None]  # draws the last thing that the work reported


def cached(task: Task[T]) -> T:
    """The result of work that is always brief. Nothing is drawn, unless the server is busy."""
    return _wait(workspace().start(task), PATIENCE_SECONDS)


def now(task: Task[T], *, with_stop: bool = False) -> T:
    """Work that a click has just asked for, such as reading an upload. The page waits for it.

    It takes its turn like any other, ends if the visitor moves on, and is not kept.
    `with_stop` is for work that a button began, and that the next run of the page will not repeat.
    """
    space = workspace()
    job = space.start(task)
    try:
        return _wait(job, POLL_SECONDS, with_stop)
    finally:
        space.discard(job)


def need(task: Task[T], **how: Any) -> T:
    """Like `offer`, but the page ends here until there is a result."""
    result = offer(task, **how)
    if result is None:
        raise frame.Halt
    return result


def offer(
    task: Task[T],
    *,
    about: str = "",
    live: Live | None = None,
    keep: bool = False,
    outdated: bool = False,
) -> T | None:
    """The task's result if it is cached or quick; otherwise a button, then progress, and None.

    about     Markdown beside the button: the settings that it will run with
    live      draws extras under the progress bar, as often as that is redrawn
    keep      hold even a quick result in the workspace
    outdated  until there is a result, return a stopped run's or an earlier one's, marked so
    """
    space, page = workspace(), frame.current()
    job = space.find(task)
    unasked = _needs_no_button(task)
    if job is None and unasked and not space.refusal(task):
        job = space.start(task)
        job.ended.wait(PATIENCE_SECONDS)
    if job and (job.active or (job.state == "finished" and (keep or not unasked))):
        space.keep(_run_here(task)(job))

    if job and job.active:
        page.watched.append(job)
        with st.container(border=True):
            refreshing(_watch)(job, about, live)
        return None
    if job and job.state == "finished":
        page.results.append(job)
        return job.value

    refusal = space.refusal(task)
    if job and job.error and not refusal:
        if task.quick or not isinstance(job.error, InputError):
            space.drop(job)
            raise job.error
        st.error(plain(job.error), icon=":material/error:")
    if (recording := _recording(task, job, refusal, outdated)) is not None:
        return recording
    with frame.provisional(_name(task)), st.container(border=True):
        if about:
            st.markdown(about)
        if refusal:
            _draw_refusal(task, refusal)
        else:
            _draw_start(task, job)
    return _stand_in(task, job) if outdated else None


def refreshing(draw: Callable[..., None]) -> Callable[..., None]:
    """`draw` as a fragment that redraws each second, or less often when many are watching."""
    seconds = max(1, math.ceil(workspace().runner.watchers / UPDATES_PER_SECOND))

    @wraps(draw)
    def settled(*arguments: Any) -> None:
        link.settle()
        draw(*arguments)

    return st.fragment(settled, run_every=seconds)


def progress_bar(job: Job[Any], key: str) -> None:
    """The bar and Stop. For fragments: it reruns the page when the job ends."""
    if not job.active or not any(run.job is job for run in workspace().runs):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(job.fraction, _status(job))
        if st.button("Stop", key=key, icon=":material/stop:"):
            workspace().stop(job)
            if not job.audience:
                job.ended.wait(STOP_SECONDS)
            st.rerun()


def _needs_no_button(task: Task[Any]) -> bool:
    """Cached work counts toward the page's limit too, so that drawing it again starts no more."""
    page = frame.current()
    with_it = page.unasked | {(task.subject, task.settings): task.seconds}
    if fits := task.quick and sum(with_it.values()) <= LINK_SECONDS:
        page.unasked = with_it
    return fits


def _run_here(task: Task[Any]) -> Callable[[Job[Any]], Run]:
    """Ties a job to the page as it is now, which a button's callback can no longer see."""
    page = frame.current()
    made = not all(isinstance(source, Corpus) for source in task.sources)  # found by fingerprint
    inputs = tuple(page.results) if made and not task.quick else ()
    values = link.values() | page.chosen  # a menu's default may change
    return partial(Run, page=page.page, link=values, inputs=inputs)


def _wait(job: Job[T], unseen_seconds: float, with_stop: bool = False) -> T:
    if not job.ended.wait(unseen_seconds):
        place = st.empty()
        row = place.container(horizontal=True, vertical_alignment="bottom")
        bar = row.empty()
        bar.progress(job.fraction, _status(job))
        if with_stop:  # Like any click, it ends this run of the page, and the job with it.
            row.button("Stop", key="stop-waiting", icon=":material/stop:")
        while not job.ended.wait(POLL_SECONDS):
            bar.progress(job.fraction, _status(job))
        place.empty()
    return job.result()


def _watch(job: Job[Any], about: str, live: Live | None) -> None:
    progress_bar(job, f"stop-{_name(job.task)}")
    others = job.audience - 1
    shared = f"You share it with {others} other{'s' * (others > 1)}. " if others > 0 else ""
    stays = "You can change page or refresh: the run goes on."
    if job.state == "waiting":
        stays = "Other runs have the server. You keep your place if you change page or refresh."
    st.caption(f"{about} {shared}{stays}".strip())
    if live and (reported := job.progress) is not None:
        try:
            live(reported)
        except InputError as error:
            st.warning(plain(error))


def _recording(
    task: Task[T], last: Job[T] | None, refusal: InputError | None, outdated: bool
) -> T | None:
    """The task's recording, unless the visitor's own stopped run is to be shown.

    All the recordings on a page share one label, in which each has its button.
    """
    if not task.recorded or (outdated and last and last.value is not None):
        return None
    if (result := task.recorded()) is None:
        return None
    page = frame.current()
    if page.recorded is None:
        with page.notes:
            page.recorded = st.container(
                horizontal=True, vertical_alignment="center", key="recorded"
            )
        page.recorded.markdown(RECORDED, width="content")
    if not refusal:
        with page.recorded:
            _draw_start(task, last, again=True)
    return result


def _draw_start(task: Task[Any], last: Job[Any] | None, again: bool = False) -> None:
    """A button that only does the work `again` is a quiet one."""
    run_of = _run_here(task)

    def start() -> None:
        if workspace().may_start:
            workspace().keep(run_of(workspace().start(task)))

    remark, allowed = f"Takes about {wording.duration(task.seconds)}.", workspace().may_start
    if again and not last:
        remark = f"repeats it live, in about {wording.duration(task.seconds)}."
    if not allowed:
        remark = f"You have {MAX_ACTIVE} runs under way. Stop one in the sidebar, or let it finish."
    elif workspace().is_active_for_others(task):
        remark = "Someone has already started this very run. The button joins it."
        remark += f" In all it takes about {wording.duration(task.seconds)}."
    elif last and last.state == "stopped":
        remark = f"Stopped at {last.fraction:.0%}. Starting again t{remark[1:]}"
    width: Any = "content" if again else "stretch"
    with st.container(horizontal=True, vertical_alignment="center", width=width):
        st.button(
            plain(task.label),
            key=f"start-{_name(task)}",
            type="tertiary" if again else "primary",
            icon=":material/play_arrow:",
            on_click=start,
            disabled=not allowed,
        )
        st.caption(remark, width=width)


def _draw_refusal(task: Task[Any], refusal: InputError) -> None:
    st.warning(f"{plain(refusal)} Or do it on your own computer:", icon=":material/memory:")
    st.code(task.locally() if task.locally else "w2v app", language=None, wrap_lines=True)


def _stand_in(task: Task[T], attempt: Job[T] | None) -> T | None:
    """A stopped run's result, or else an earlier run's, under a warning."""
    page = frame.current()
    if attempt and attempt.value is not None:
        st.warning(
            f"Below is the run that was **stopped at {attempt.fraction:.0%}**, not a finished one.",
            icon=":material/stop_circle:",
        )
        page.results.append(attempt)
        page.stopped = True
        return attempt.value
    run = workspace().earlier(task)
    if run is None:
        return None
    then, wanted = run.job.task.settings, task.settings
    both = isinstance(then, Options) and isinstance(wanted, Options)
    used = wording.differences(then, wanted) if both else ""  # type: ignore[arg-type]
    st.warning(
        f"**Outdated.** Below is your earlier run, made with {plain(used) or 'other settings'}.",
        icon=":material/history:",
    )
    page.results.append(run.job)
    page.outdated = then
    return run.job.value


def _name(task: Task[Any]) -> str:
    """A widget key for the task. Two tasks on one page need different labels."""
    return "-".join(task.label.lower().split())


def _status(job: Job[Any]) -> str:
    """One line of Markdown."""
    label = plain(job.task.label)
    if place := workspace().runner.place(job):
        where = "next" if place.number == 1 else f"number {place.number}"
        return f"{label}: **{where} in line**, to start in about {wording.duration(place.seconds)}"
    return f"{label}: {job.fraction:.0%}, about {wording.duration(job.seconds_left)} left"
