"""The lessons' own arithmetic, by the names that Show the code hands out.

Each is defined beside the view that teaches it. docs/show-the-code.md lists them.
"""

from w2v_app.views.training.primer import TwoArrows, arrow

__all__ = ["TwoArrows", "arrow"]
