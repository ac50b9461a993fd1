"""The lessons' own arithmetic, by the names that Show the code hands out.

Each is defined beside the view that teaches it. docs/show-the-code.md lists them.
"""

from w2v_app.charts.timeline import timeline, vectors_at
from w2v_app.views.analogies.seeds import answers_of, train_seeds
from w2v_app.views.cooccurrence.filling_steps import filling
from w2v_app.views.corpus.thinning import thin
from w2v_app.views.real.senses import in_context, senses
from w2v_app.views.real.sizes.model_size import size_of
from w2v_app.views.training.bridge import counts_as_trained, pmi_fit
from w2v_app.views.training.cost import rows_per_example
from w2v_app.views.training.fasttext import pieces
from w2v_app.views.training.glove import glove_fit, probability_ratios
from w2v_app.views.training.homework import typed_step
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.views.training.primer import TwoArrows, arrow
from w2v_app.views.training.svd import with_power
from w2v_app.views.training.tables import count_company
from w2v_core.compare.sides import split

__all__ = [
    "TwoArrows",
    "answers_of",
    "arrow",
    "count_company",
    "counts_as_trained",
    "filling",
    "glove_fit",
    "in_context",
    "pieces",
    "pmi_fit",
    "probability_ratios",
    "rows_per_example",
    "rows_to_follow",
    "senses",
    "size_of",
    "split",
    "thin",
    "timeline",
    "train_seeds",
    "typed_step",
    "vectors_at",
    "with_power",
]
