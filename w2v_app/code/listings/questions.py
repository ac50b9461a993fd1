"""Asking finished vectors: Analogies, and This vs real."""

from w2v_app.code import training as models
from w2v_app.code.listing import Listed, Listing
from w2v_app.code.screen import Screen
from w2v_app.sources.ladder import recipe
from w2v_app.views.analogies.reseeding import SeedRuns, answers_of, train_seeds
from w2v_app.views.real import sense_vectors as two_senses
from w2v_app.views.real.lineup_runs import train_each
from w2v_app.views.real.size_counts import size_of
from w2v_core.evaluate import analogy
from w2v_core.evaluate.scoring import score_analogies, score_every_way
from w2v_core.models.replay import initial_vectors
from w2v_core.models.train import train
from w2v_core.vectors import Vectors

ADD_UP = Listed(Vectors.add_up, "Scale each word to length 1, and add or subtract it.")
COSINES = Listed(Vectors.cosines, "The cosine of every word with one vector.")
SCORE_WORDS = Listed(analogy.score_words, "Score every word by the chosen rule.")
SOLVE = Listed(analogy.solve_analogy, "Rank all the words, and pick the best that are allowed.")
SCORE = Listed(score_analogies, "Ask each question whose words are known, and mark the answer.")
BEFORE = Listed(initial_vectors, "Draw the random start again, from the seed.")
TRAIN = Listed(train, "Make the vocabulary, and hand it to the model's own trainer.")


def one_sum(screen: Screen) -> Listing:
    multiply = Listed(analogy.three_cos_mul, "Multiply and divide the cosines, in place of adding.")
    scoring = {"mul": [multiply], "nearest": [COSINES]}.get(screen["method"], [ADD_UP, COSINES])
    return [*[BEFORE] * (screen.get("when") == "before"), *scoring, SCORE_WORDS, SOLVE]


def seeds(screen: Screen) -> Listing:
    if screen.find(SeedRuns) is None:
        return []
    return [
        Listed(train_seeds, "Train once for each seed, and keep the start and the end."),
        Listed(answers_of, "Put the same sum to every run."),
        SCORE_WORDS,
    ]


def score(screen: Screen) -> Listing:
    listing = [Listed(score_every_way, "Score the same questions under four rules."), SCORE]
    if screen.one(dict)["add"].asked:
        listing.append(Listed(analogy.answer_batch, "Answer many questions at once."))
    return [*[BEFORE] * (screen.get("when") == "before"), *listing]


def ladder(screen: Screen) -> Listing:
    rungs = Listed(recipe, "The rungs' figures are recorded. These are each rung's settings.")
    return [rungs, *models.training(screen.trained)] if screen.trained else [rungs]


def sizes(screen: Screen) -> Listing:
    return [Listed(size_of, "Count a model's words, numbers and pairs."), SCORE]


def question(screen: Screen) -> Listing:
    return [Listed(Vectors.terms, "Read the sum in each vocabulary's own spelling."), SOLVE]


def lineup(screen: Screen) -> Listing:
    if screen.find(list) is None:
        return []
    return [Listed(train_each, "Train one model after another on the same text."), TRAIN, SCORE]


def senses(screen: Screen) -> Listing:
    return [
        Listed(two_senses.senses, "Sort the word's neighbors by the cue that they lean to."),
        Listed(two_senses.in_context, "Mix in the words around it, as attention does."),
    ]
