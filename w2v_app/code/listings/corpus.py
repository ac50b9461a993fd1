"""Corpus & pairs."""

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.screen import Screen
from w2v_app.views.corpus import frequency, passage
from w2v_app.views.corpus.thinning import thin
from w2v_core.text import phrases as joining
from w2v_core.text import sampling, windows
from w2v_core.text.assemble import assemble
from w2v_core.text.runs import rank
from w2v_core.text.sentences import sentence_starts
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import make_stream, phrase_candidates
from w2v_core.text.windows import context_counts

STREAM = Listed(make_stream, "Leave out stop words and rare words, and number the rest.")
KEEP = Listed(sampling.keep_probability, "The commoner a word, the more often it is skipped.")
NOISE = Listed(sampling.noise_distribution, "Each word's chance to be drawn as a negative.")
SENTENCES = Listed(sentence_starts, "Find where the sentences begin, since a window stops there.")
PAIRS = Listed(windows.pair_positions, "Pair every position with those within its window.")


def text(screen: Screen) -> Listing:
    return [SENTENCES, Listed(assemble, "Turn the pieces of the text into numbered words.")]


def tokens(screen: Screen) -> Listing:
    return [
        Listed(Reading.are_tokens, "Tell the words from the punctuation between them."),
        SENTENCES,
    ]


def window(screen: Screen) -> Listing:
    return [STREAM, Listed(passage.passage, "Take the part of the sentence that is drawn."), PAIRS]


def pairs(screen: Screen) -> Listing:
    total = Listed(windows.count_pairs, "Count all the pairs without making them.")
    if "place" not in screen.shown:  # there is no pair to list
        return [STREAM, total]
    return [STREAM, total, PAIRS, Listed(context_counts, "Tally one word's contexts.")]


def counts(screen: Screen) -> Listing:
    return [
        Listed(rank, "Order the words by falling count, and then by spelling."),
        Listed(frequency.zipf_slope, "Fit a line to count against rank, both as logarithms."),
    ]


def filters(screen: Screen) -> Listing:
    return [KEEP, Listed(thin, "Decide every token's fate, and count what each step leaves.")]


def noise(screen: Screen) -> Listing:
    return [STREAM, NOISE]


def phrases(screen: Screen) -> Listing:
    return [
        Listed(phrase_candidates, "Make the earlier passes, if any, and score the last."),
        Listed(joining.candidates, "List the best pairs of adjacent words."),
        Listed(joining.score_bigrams, "A pair scores by how much commoner it is than chance."),
    ]
