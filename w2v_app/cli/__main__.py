"""The start and the end of the process: `w2v`, or `python -m w2v_app.cli`."""

import io
import os
import signal
import sys
from contextlib import suppress

INTERRUPTED = 130  # what a shell expects after Ctrl-C


def main() -> None:
    _stop_in_good_order()
    _prepare_streams()
    try:
        from w2v_app.cli.program import run  # here, so that an early Ctrl-C is caught too

        sys.exit(run())
    except KeyboardInterrupt:
        with suppress(OSError):  # After a hang-up there is no terminal.
            print("Stopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    finally:
        _drop_unwritten_output()


def _stop_in_good_order() -> None:
    """A kill or a hang-up acts as Ctrl-C does, so drafts are removed. nohup is still obeyed."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It is closed, and print() would fall back on the other.
            setattr(sys, name, open(os.devnull, "w", errors="replace"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"  # A file must hold any word.
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")


def _drop_unwritten_output() -> None:
    """Python would try a stream that has failed once more at exit, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


if __name__ == "__main__":
    main()
