r"""Arguments written so that POSIX shells, cmd.exe and PowerShell all read them alike.

Double quotes are the only quotes that the three share, and inside them each still obeys a few
characters. No escape is shared, so `w2v` has its own: after `--escaped`, `\x24` stands for `$`.
"""

import re
from collections.abc import Iterable, Sequence

import regex

ESCAPED = "--escaped"

_BARE = regex.compile(r"(?!-[^-].*[.:])[\p{L}\p{M}\p{N}_./+=:-]+")  # PowerShell splits -a.b
# PowerShell takes curly quotes for straight ones; on Windows, click expands * and a leading ~.
_OBEYED = regex.compile(r'["“”„$`\\%*\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]|!(?![= ])|^~')
_ESCAPE = re.compile(r"\\(?:x([0-9a-f]{2})|u([0-9a-f]{4}))")


def join(arguments: Iterable[str]) -> str:
    """What follows `w2v COMMAND` on a line that is shown. It is `shlex.join` for every shell."""
    plain = list(arguments)
    escaped = [_OBEYED.sub(_escape, argument) for argument in plain]
    quoted = (each if _BARE.fullmatch(each) else f'"{each}"' for each in escaped)
    return " ".join([*[ESCAPED] * (escaped != plain), *quoted])


def unescaped(arguments: Sequence[str]) -> list[str]:
    """The arguments that `join` was given, from those that a shell passes on."""
    plain: list[str] = []
    escaping = False
    for argument in arguments:
        if argument == ESCAPED and "--" not in plain:
            escaping = True
        else:
            plain.append(_ESCAPE.sub(_character, argument) if escaping else argument)
    return plain


def _escape(found: regex.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def _character(found: re.Match[str]) -> str:
    return chr(int(found[1] or found[2], 16))
