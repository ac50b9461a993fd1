"""Compare."""

from w2v_app.code.listing import Listed, Listing
from w2v_app.code.screen import Screen
from w2v_core.compare import sides
from w2v_core.compare.agreement import compare_models
from w2v_core.compare.alignment import aligned, rotation
from w2v_core.compare.change import Periods, score_changes
from w2v_core.compare.control import measure
from w2v_core.compare.noise import expected_noise

ROTATION = Listed(rotation, "The turn that lays one set of vectors best over the other.")
MEASURING = [
    Listed(sides.without_copies, "Let each text count once on a side."),
    Listed(measure, "Train on each side, and on random splits of the same text."),
    ROTATION,
    Listed(expected_noise, "From the random splits: how far each word moves by chance."),
    Listed(score_changes, "A word has changed only if it moved clearly farther than that."),
]


def models(screen: Screen) -> Listing:
    return [
        Listed(compare_models, "For each word, count the neighbors that both models give it."),
        Listed(aligned, "Two runs' axes have nothing in common until they are aligned."),
        ROTATION,
    ]


def corpora(screen: Screen) -> Listing:
    return MEASURING


def periods(screen: Screen) -> Listing:
    if screen.find(Periods) is None:
        return []
    return [
        Listed(sides.periods, "Cut the documents into periods of about as much text."),
        *MEASURING,
        Listed(Periods.follow, "Follow one word from period to period."),
    ]
