"""Runs on one server overlap, and BLAS's number of threads belongs to them all."""

import threading

from threadpoolctl import threadpool_info, threadpool_limits

from w2v_core.threads import parallel_runs


def blas_threads():
    return {each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"}


def on_a_thread(work, *arguments):
    """As a job runs. threadpoolctl lets only one live thread at a time change the limit."""
    thread = threading.Thread(target=work, args=arguments)
    thread.start()
    return thread


def test_the_run_that_ends_first_leaves_the_limit_to_the_other():
    first_began, second_began, set_up = threading.Event(), threading.Event(), []

    def short(_):
        first_began.set()
        second_began.wait(10)

    def long(_):
        second_began.set()
        first.join()
        return blas_threads()

    on_a_thread(lambda: set_up.append(threadpool_limits(2, "blas"))).join()
    try:
        before, first = blas_threads(), on_a_thread(parallel_runs, [short])
        assert first_began.wait(10)
        assert parallel_runs([long])[0] <= {1}
        assert blas_threads() == before
    finally:
        set_up[0].restore_original_limits()
