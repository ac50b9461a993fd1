"""The lessons' own arithmetic, by the names that Show the code hands out.

Each is defined beside the view that teaches it. docs/show-the-code.md lists them.
"""

from w2v_app.views.analogies.reseeding import answers_of, train_seeds
from w2v_app.views.cooccurrence.filling_steps import filling
from w2v_app.views.corpus.thinning import thin
from w2v_app.views.real.sense_vectors import in_context, senses
from w2v_app.views.real.size_counts import size_of
from w2v_app.views.training.company import count_company
from w2v_app.views.training.fit import counts_as_trained, glove_fit, pmi_fit
from w2v_app.views.training.primer import TwoArrows, arrow
from w2v_app.views.training.ratios import probability_ratios
from w2v_app.views.training.reweighting import with_power
from w2v_app.views.training.rows_scored import rows_per_example
from w2v_app.views.training.subwords import pieces
from w2v_app.views.training.timeline import timeline, vectors_at
from w2v_app.views.training.typed import typed_step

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
    "senses",
    "size_of",
    "thin",
    "timeline",
    "train_seeds",
    "typed_step",
    "vectors_at",
    "with_power",
]
