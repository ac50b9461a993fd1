"""Labels of points that never overlap.

Only the browser knows how large a chart and its letters are, so it places them, by labels.js.
"""

from collections.abc import Iterable
from typing import Any

from w2v_app import internals
from w2v_app.charts import style

# For any page that shows charts. A block, so that its names meet no other script's.
SCRIPT = f"{{\n{internals.script(__file__)}\n{internals.WORD_LABELS}}}\n"


def labeled(words: Iterable[str]) -> dict[str, Any]:
    """Keywords for a scatter trace whose points are named. In a crowd, earlier words win room."""
    text = [style.label(word) for word in words]
    return {"mode": "markers+text", "text": text, "meta": "words", "cliponaxis": False}
