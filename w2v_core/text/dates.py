"""A column of dates, however they are written, in a form that sorts: 1861-04-12."""

import re
from collections.abc import Iterable
from datetime import datetime

_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_PART = re.compile(r"\d{4}(-\d\d)?")  # a year, or a month
_FORMATS = (
    *("%Y/%m/%d", "%Y.%m.%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%d-%b-%Y"),
)
_TIME = re.compile(r"\s+\d\d?:\d\d.*")


def iso_dates(cells: Iterable[str]) -> dict[str, str]:
    """Cell → its date. Empty unless the column holds dates that can be read in only one way.

    So 4/12/1861 is a date only beside one such as 4/25/1861, which shows where the month stands.
    """
    filled = [cell for cell in dict.fromkeys(cells) if re.search(r"\d", cell)]
    parts = {cell: cell for cell in filled if _PART.fullmatch(cell)}
    if dates := {cell: cell[:10] for cell in filled if _ISO.match(cell)}:
        return dates | parts
    whole = [cell for cell in filled if cell not in parts]
    readings = {_read(whole, each) for each in _FORMATS} - {()}
    if len(readings) == 1:
        return dict(zip(whole, readings.pop(), strict=True)) | parts
    return {}


def _read(cells: list[str], format: str) -> tuple[str, ...]:
    try:
        moments = (datetime.strptime(_TIME.sub("", cell), format) for cell in cells)
        return tuple(moment.date().isoformat() for moment in moments)
    except ValueError:
        return ()
