"""The lessons' own arithmetic, by the names that Show the code hands out.

Each is defined beside the view that teaches it. docs/show-the-code.md lists them.
"""

from w2v_app.charts.timeline import timeline, vectors_at
from w2v_app.views.analogies.seeds import answers_of, train_seeds
from w2v_app.views.cooccurrence.fill import running_counts
from w2v_app.views.cooccurrence.plane import rotated
from w2v_app.views.corpus.filters import filter_statistics
from w2v_app.views.real.senses import in_context, senses
from w2v_app.views.real.sizes.model_size import size_of
from w2v_app.views.training.bridge import counts_as_trained, pmi_fit
from w2v_app.views.training.cost import rows_per_example
from w2v_app.views.training.fasttext import subwords
from w2v_app.views.training.glove import glove_fit, probability_ratios
from w2v_app.views.training.homework import check_gradients, typed_step
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.views.training.primer import TwoArrows, arrow
from w2v_app.views.training.svd import with_power
from w2v_app.views.training.tables import count_similarity
from w2v_core.compare.sides import of_groups, split
from w2v_core.counts.weighting import row_cosines
from w2v_core.models.glove import glove_counts
from w2v_core.models.replay import initial_vectors
from w2v_core.text.sampling import noise_distribution
from w2v_core.text.stop_words import english_stop_words, function_words
from w2v_core.text.vocabulary import phrase_candidates
from w2v_core.text.windows import context_counts, count_pairs, sentence_pairs

__all__ = [
    "TwoArrows",
    "answers_of",
    "arrow",
    "check_gradients",
    "context_counts",
    "count_pairs",
    "count_similarity",
    "counts_as_trained",
    "english_stop_words",
    "filter_statistics",
    "function_words",
    "glove_counts",
    "glove_fit",
    "in_context",
    "initial_vectors",
    "noise_distribution",
    "of_groups",
    "phrase_candidates",
    "pmi_fit",
    "probability_ratios",
    "rotated",
    "row_cosines",
    "rows_per_example",
    "rows_to_follow",
    "running_counts",
    "senses",
    "sentence_pairs",
    "size_of",
    "split",
    "subwords",
    "timeline",
    "train_seeds",
    "typed_step",
    "vectors_at",
    "with_power",
]
