"""Training, and the picture on Home."""

from w2v_app.code import training as models
from w2v_app.code.listing import Listed, Listing
from w2v_app.code.screen import Screen
from w2v_app.code.training import DECOMPOSE, PPMI
from w2v_app.views.training.bridge import counts_as_trained, pmi_fit
from w2v_app.views.training.cost import rows_per_example
from w2v_app.views.training.fasttext import pieces
from w2v_app.views.training.glove import glove_logs
from w2v_app.views.training.homework import typed_step
from w2v_app.views.training.step.effect import effect_of
from w2v_app.views.training.svd import with_power
from w2v_app.views.training.tables import count_company
from w2v_core.model import Model
from w2v_core.models import step as steps
from w2v_core.models.fasttext import ngram_hashes, ngrams
from w2v_core.models.objectives import OBJECTIVES
from w2v_core.models.objectives.hierarchical import build_tree
from w2v_core.models.replay import Replay

TREE = Listed(build_tree, "Join the two rarest, over and over, so common words get short paths.")


def step(screen: Screen) -> Listing:
    return [
        *models.one_step(screen.one(Model).settings),
        Listed(effect_of, "Make the moves on a copy, and guess again."),
        Listed(Replay.moment, "Find the tables as they were just before this step."),
    ]


def epochs(screen: Screen) -> Listing:
    return models.training(screen.one(Model))


def fasttext(screen: Screen) -> Listing:
    return [
        Listed(ngrams, "Cut the word into runs of letters."),
        Listed(ngram_hashes, "Turn each run into a number, which picks its row."),
        Listed(pieces, "Look up every piece, and measure its share of the word's vector."),
    ]


def glove(screen: Screen) -> Listing:
    return [*epochs(screen)[1:], Listed(glove_logs, "What the vectors say that ln X is.")]


def svd(screen: Screen) -> Listing:
    return [*PPMI, DECOMPOSE, Listed(with_power, "Give the dimensions another say.")]


def negatives(screen: Screen) -> Listing:
    return models.training(screen.every(Model)[1])


def tables(screen: Screen) -> Listing:
    return [*epochs(screen), Listed(count_company, "Count who stands beside whom, to compare.")]


def cost(screen: Screen) -> Listing:
    return [Listed(rows_per_example, "How many rows each loss scores for one guess."), TREE]


def homework(screen: Screen) -> Listing:
    return [
        Listed(typed_step, "Check the typed vectors, and label them."),
        *models.update(OBJECTIVES[screen["scoring"]]),
        Listed(steps.analytic_gradients, "The gradient by the formula."),
        Listed(steps.numerical_gradients, "The gradient by nudging each number."),
    ]


def bridge(screen: Screen) -> Listing:
    return [
        Listed(counts_as_trained, "Count the pairs as often as training meets them."),
        Listed(pmi_fit, "Set each pair's PMI − ln k beside its learned dot product."),
    ]
