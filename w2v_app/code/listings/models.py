"""How a model was trained: by its kind, its loss, and the trainer that its size picked."""

from typing import Any

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.listings.cooccurrence import DECOMPOSE, PPMI
from w2v_core.model import Model
from w2v_core.training import glove, glove_step, pairs
from w2v_core.training.batched_step import BatchedStep, row_rates
from w2v_core.training.counted_run import count_stream
from w2v_core.training.counting_settings import SVD, GloVe
from w2v_core.training.engine import Engine
from w2v_core.training.fasttext import SubwordMean
from w2v_core.training.inputs import CenterWord, ContextMean
from w2v_core.training.objectives.hierarchical import HierarchicalSoftmax
from w2v_core.training.objectives.negative import NegativeSampling
from w2v_core.training.objectives.softmax import FullSoftmax
from w2v_core.training.ppmi_svd import train_svd
from w2v_core.training.settings import Predictive, Settings
from w2v_core.training.step import Step, compute_step

INPUTS = {
    "skipgram": (CenterWord, "Skip-gram: the center word guesses each of its contexts."),
    "cbow": (ContextMean, "CBOW: the mean of the contexts guesses the center word."),
    "fasttext": (SubwordMean, "fastText: the mean of a word and its n-grams guesses each context."),
}
OBJECTIVES = {
    "negative": (NegativeSampling, "Score the real word, and a few drawn at random."),
    "hierarchical": (HierarchicalSoftmax, "Score the branches on the real word's path."),
    "softmax": (FullSoftmax, "Score every word."),
}
COMPUTE = Listed(compute_step, "Guess, compare with the right answer, and size each move.")
COUNT = Listed(count_stream, "Count the pairs, once.")
GLOVE_WEIGHT = Listed(glove_step.cell_weight, "A rare pair weighs less.")


def training(model: Model) -> Listing:
    settings = model.settings
    if isinstance(settings, GloVe):
        return [
            Listed(glove.train_glove, "Count once, cut the matrix into tiles, and fit those."),
            GLOVE_WEIGHT,
            Listed(glove_step.tile_step, "The loss and the gradients of a whole tile of cells."),
            Listed(glove_step.adagrad, "Move each number, and less so the more it has moved."),
        ]
    if isinstance(settings, SVD):
        return [Listed(train_svd, "Count, weigh, and decompose."), *PPMI, DECOMPOSE]
    if model.history.trainer == "pairs":
        return [
            Listed(pairs.train_epoch, "This run is small, so it takes one step for each guess."),
            Listed(pairs.epoch_guesses, "Slide the window along the text."),
            *one_step(settings),
            Listed(Step.apply, "Add the moves to the tables."),
        ]
    (inputs, guessing), (objective, scoring) = _parts(settings)
    scorer = NegativeSampling.plan_with if objective is NegativeSampling else objective.plan
    return [
        Listed(Engine.run_lane, "This run is large, so it takes many steps at once, in batches."),
        Listed(inputs.plan, guessing),
        Listed(scorer, scoring),
        Listed(BatchedStep.compute, "All of a batch's moves, from the tables as they were."),
        Listed(row_rates, "Slow down a row that the batch moves many times."),
    ]


def one_step(settings: Settings) -> Listing:
    (inputs, guessing), (objective, scoring) = _parts(settings)
    return [Listed(inputs.guesses, guessing), Listed(objective.scored_rows, scoring), COMPUTE]


def _parts(settings: Settings) -> tuple[tuple[Any, str], tuple[Any, str]]:
    assert isinstance(settings, Predictive)
    return INPUTS[settings.name], OBJECTIVES[settings.loss]
