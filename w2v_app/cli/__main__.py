"""The start and the end of the process: `w2v`, or `python -m w2v_app.cli`."""

import io
import signal
import sys

INTERRUPTED = 130  # what a shell expects after Ctrl-C


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are removed
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"  # A file must hold any word.
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        from w2v_app.cli.program import run  # here, so that an early Ctrl-C is caught too

        sys.exit(run())
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
