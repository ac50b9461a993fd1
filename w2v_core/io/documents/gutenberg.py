"""Leave out the header and the license that Project Gutenberg puts around a book."""

import re
from collections.abc import Callable, Iterable, Iterator

_MARKER = re.compile(
    r"(?:\*{3} ?(?P<start>START) OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|\*{3} ?END OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"|^End of (?:th(?:e|is) )?Project Gutenberg(?:['’]s| E-?[Bb]ook| E-?text)"
    r"|(?P<old_start>\*END\* ?THE SMALL PRINT![^\n]{0,200}))",
    re.MULTILINE,
)
_LONGEST_MARKER = 600


def without_gutenberg(chunks: Iterable[str], on_found: Callable[[], object]) -> Iterator[str]:
    """The text between the start and end markers, of one book or of several in a row."""
    chunks = iter(chunks)
    text, first, inside = next(chunks, ""), True, True
    while text:
        following = next(chunks, "")
        place = 0
        if "*" in text or "Project Gutenberg" in text:
            for marker in _MARKER.finditer(text):
                starts = bool(marker["start"] or marker["old_start"])
                if inside and not (first and starts):
                    yield text[place : marker.start()]
                on_found()
                place, first, inside = marker.end(), False, starts
        # The last few characters wait for the next chunk, in case a marker begins among them.
        cut = max(place, len(text) - _LONGEST_MARKER) if following else len(text)
        if inside:
            yield text[place:cut]
        text, first = text[cut:] + following, False
