"""What a view has put on screen, noted as it draws, so that the code can repeat just that."""

from typing import Any

from w2v_app.session import frame


def note(**values: Any) -> None:
    """Every control is noted by its name in links. A view notes what it made of one: its `word`."""
    if page := frame.CURRENT.get(None):  # a fragment runs without its page
        page.noted_values.update(values)
