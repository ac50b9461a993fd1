"""How a model was trained: by its kind, its objective, and the trainer that its size picked."""

from w2v_app.code.listing import Listed, Listing
from w2v_core import SVD, GloVe, Model, decompose
from w2v_core.counts.weighting import pmi, ppmi
from w2v_core.models import sgd
from w2v_core.models.fast.engine import Engine
from w2v_core.models.fast.glove import tile_step, train_glove
from w2v_core.models.fast.planning import BATCHED_INPUTS, BATCHED_OBJECTIVES
from w2v_core.models.fast.step import BatchedStep, row_rates
from w2v_core.models.fasttext import SubwordMean
from w2v_core.models.glove import adagrad, cell_weight
from w2v_core.models.objectives.base import Objective
from w2v_core.models.step import Step, compute_step
from w2v_core.models.svd import train_svd
from w2v_core.models.train import fit_output
from w2v_core.models.word2vec import CenterWord, ContextMean, InputLayer, Predictive
from w2v_core.settings import Settings

INPUTS: dict[str, tuple[type[InputLayer], str]] = {
    "skipgram": (CenterWord, "Skip-gram: the center word guesses each of its contexts."),
    "cbow": (ContextMean, "CBOW: the mean of the contexts guesses the center word."),
    "fasttext": (SubwordMean, "fastText: the mean of a word and its n-grams guesses each context."),
}
PPMI = [
    Listed(pmi, "Compare each count with what chance would give."),
    Listed(ppmi, "Keep only what is above chance."),
]
DECOMPOSE = Listed(decompose, "Split the matrix into layers, the strongest first.")
GLOVE_WEIGHT = Listed(cell_weight, "A rare pair weighs less.")


def training(model: Model) -> Listing:
    fitting = Listed(fit_output, "Fit the output table to the start, before its vectors may move.")
    return [fitting] * bool(model.start) + _trainer(model)


def _trainer(model: Model) -> Listing:
    settings = model.settings
    if isinstance(settings, GloVe):
        return [
            Listed(train_glove, "Count once, cut the matrix into tiles, and fit those."),
            GLOVE_WEIGHT,
            Listed(tile_step, "The loss and the gradients of a whole tile of cells."),
            Listed(adagrad, "Move each number, and less so the more it has moved."),
        ]
    if isinstance(settings, SVD):
        return [Listed(train_svd, "Count, weigh, and decompose."), *PPMI, DECOMPOSE]
    assert isinstance(settings, Predictive)
    batched = BATCHED_OBJECTIVES.get(settings.loss)
    if batched is None or model.history.trainer == "pairs":
        why = "This run is small" if batched else "This loss has no batched form"
        return [
            Listed(sgd.train_epoch, f"{why}, so it takes one step for each guess."),
            *one_step(settings),
            Listed(Step.apply, "Add the moves to the tables."),
        ]
    return [
        Listed(Engine.run_worker, "This run is large, so it takes many steps at once, in batches."),
        Listed(vars(BATCHED_INPUTS[settings.name])["plan"], INPUTS[settings.name][1]),
        Listed(vars(batched).get("plan_with", vars(batched)["plan"]), settings.objective.summary),
        Listed(BatchedStep.compute, "All of a batch's moves, from the tables as they were."),
        Listed(row_rates, "Slow down a row that the batch moves many times."),
    ]


def one_step(settings: Settings) -> Listing:
    assert isinstance(settings, Predictive)
    (layer, predicting), objective = INPUTS[settings.name], settings.objective
    return [
        Listed(layer.examples, predicting),
        Listed(objective.scored_rows, objective.summary),
        *update(objective),
    ]


def update(objective: type[Objective]) -> Listing:
    return [
        Listed(compute_step, "Guess, compare with the right answer, and size each move."),
        Listed(objective.gradient, "How fast the loss grows with each score."),
    ]
