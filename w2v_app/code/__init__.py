"""Show the code. A view gives a `Listing` of what computed it, and a `Script` that repeats it.

training.py lists how a model was trained, for any view that shows one.
"""

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.script import Code, Script

__all__ = ["Code", "Listed", "Listing", "Script"]
