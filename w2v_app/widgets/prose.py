"""Words and projections as a page's running text shows them."""

from collections.abc import Iterable

from w2v_app.charts import style
from w2v_app.wording import plain
from w2v_core.linalg import Plane

INK = {style.CENTER: "blue", style.CONTEXT: "green", style.NEGATIVE: "orange"}


def word(text: str, color: str = "") -> str:
    """A user's word in bold Markdown, in the color of its role if it has one."""
    return f":{INK[color]}[**{plain(text)}**]" if color else f"**{plain(text)}**"


def words(texts: Iterable[str], color: str = "", most: int = 6) -> str:
    """ "a, b and c"."""
    listed = list(texts)
    marked = [word(text, color) for text in listed[:most]]
    if len(listed) > most:
        marked[-1] = f"{len(listed) - most + 1} more"
    return " and ".join(filter(None, [", ".join(marked[:-1]), *marked[-1:]]))


def projection(plane: Plane) -> str:
    """What a flat picture leaves out, if anything."""
    dim = plane.axes.shape[1]
    if plane.projected:
        return (
            f"**Projected** from {dim} dimensions to 2, which keep {plane.kept:.0%} of the spread. "
            f"Angles and distances in the picture are rough; the numbers use all {dim}."
        )
    return "With 1 dimension, every vector lies on one line." if dim == 1 else ""
