"""The steps in order, and their links. Links hold a step's number, so add new steps at the end."""

from w2v_app.guide import checks
from w2v_app.guide.step import NAME, GuideStep, Variation
from w2v_core import Counting, Weighting, WordFilter

RECAP = "recap"
FILTERS = tuple(WordFilter.options())  # which take words out of a quoted text


def _quoted(*sentences: str) -> str:
    return "\n\n" + "  \n".join(f"> {sentence}" for sentence in sentences)


PROVERBS = _quoted("All that glitters isn't gold", "All's well that ends well")
TOY = _quoted("he king rules", "she queen rules", "he man works", "she woman works")
VILLAGE = _quoted(
    "The tall king rules in his castle.",
    "Her palace suits the wise queen.",
    "The young heifer grazes in her barn.",
)

_STEPS = (
    GuideStep(
        title="One-hot vectors",
        lead="A **vector** is a list of numbers. The simplest kind, **one-hot**, gives each word a "
        "place of its own in the list, with a 1 there and 0 everywhere else. We compare two "
        "vectors by their **cosine**: 1 if they point the same way, 0 if they are unrelated, −1 if "
        "opposite. Our text is two proverbs:" + PROVERBS,
        question="With one-hot vectors, which word is closer to *gold*?",
        choices={"glitters": "glitters", "well": "well", "neither": "It is a tie"},
        page="cooccurrence",
        about={"corpus": "glitters", "view": "onehot"},
        stated=FILTERS,
        check=checks.one_hot_cosines,
        look="The first grid below has a row for each word. START and END mark a sentence's ends.",
        idea="A one-hot vector names a word, and says nothing about it. To learn what a word is "
        "like, look at the words around it.",
    ),
    GuideStep(
        title="The window",
        lead="Take each word in turn as the :blue[**center**]. The words close to it, on either "
        "side, are its :green[**context**]; the **window** says how close. Each center makes a "
        "pair with each of its context words. Here is a sentence:\n\n> he king rules",
        question="With a window of 1 word, how many (center, context) pairs does it make?",
        choices={"2": "2 pairs", "3": "3 pairs", "4": "4 pairs", "6": "6 pairs"},
        page="corpus",
        about={"corpus": "toy", "view": "window", "sentence": 1},
        opening={"center": 3},
        stated=("window", *FILTERS),
        check=checks.pairs_of_a_sentence,
        look="Below, slide the center word to see each pair being made.",
        idea="Two neighbors make two pairs, one each way. Such pairs are all that a model sees.",
        variation=Variation("Try a window of 2", {"window": 2}),
    ),
    GuideStep(
        title="Counting neighbors",
        lead="Now count the pairs in a table, or **matrix**, with a row for each "
        ":blue[**center**] and a column for each :green[**context**] word. The window is 1."
        + PROVERBS,
        question="What is the count in row *that*, column *well*?",
        choices={"0": "0", "1": "1", "2": "2"},
        page="cooccurrence",
        about={"corpus": "glitters", "view": "matrix", "weight": "raw"},
        opening={"row": "that", "column": "well"},
        stated=("window", "by_distance", "row", "column", *FILTERS),
        check=checks.count_in_a_cell,
        look="The cell is marked below. Choose any other to see the sentences behind it.",
        idea="A row of counts is already a word vector: words with similar neighbors get similar "
        "rows. But it is long, and mostly zeros.",
        variation=Variation("Try a window of 2", {"window": 2}),
    ),
    GuideStep(
        title="Shorter vectors",
        lead="Each row of that matrix has 10 numbers; with a real text it would have 100,000. A "
        "method called **SVD** finds the best short version of every row. From the short rows we "
        "can rebuild the matrix, roughly.",
        question="Keep only 2 numbers a word, of 10. How much of the matrix survives?",
        choices={"little": "Under a third", "half": "About half", "most": "Over two thirds"},
        page="cooccurrence",
        about={"corpus": "glitters", "view": "svd"},
        stated=("rank", *Counting.options(), *Weighting.options()),
        check=checks.share_kept,
        look="Below, the matrix stands beside its rebuilt copy.",
        idea="SVD puts the strongest patterns first, so a few numbers hold more than their share.",
        variation=Variation("Keep 6 numbers", {"rank": 6}),
    ),
    GuideStep(
        title="One training step",
        lead="**Word2vec** skips the counting. It starts from random vectors, and guesses the "
        "chance that a pair of words is real: at first, about 50%. One step then **pulls** a real "
        "pair together, and **pushes** the center away from a few random words, the "
        ":orange[**negatives**].",
        question="What does one step do to the chance that it gives the real pair?",
        choices={
            "creeps": "It creeps up",
            "jumps": f"It jumps, by {100 * checks.JUMP:.0f} points or more",
            "falls": "It does not rise",
        },
        page="training",
        about={"corpus": "toy", "view": "step"},
        stated=("model", "loss"),
        check=checks.chance_after_a_step,
        look="The arrows below are the pull and the push.",
        idea="One step is only a nudge, and can even go the wrong way. Learning is many nudges "
        "added up.",
        variation=Variation("Try another pair", {"epoch": 1, "step": 14}),
    ),
    GuideStep(
        title="The whole run",
        lead="Repeat that step for every pair, and read the text 80 times over; each reading is "
        "an **epoch**. This toy model keeps **one table** of vectors, so a word has the same "
        "vector as center and as context." + TOY,
        question="Which of these words ends up closest to *king*?",
        choices={"he": "he", "queen": "queen", "woman": "woman"},
        page="training",
        about={"corpus": "toy", "view": "epochs"},
        stated=("model", "loss", "epochs", "tied", "word", "hold"),
        check=checks.nearest_to_king,
        look="Press Play below to watch the words find their places.",
        idea="One table draws together words that stand side by side. Real word2vec has two, "
        "which draws together words that have the same neighbors.",
        variation=Variation("Try two tables", {"tied": False}),
    ),
    GuideStep(
        title="No negatives",
        lead="Every step so far had a pull, toward a real neighbor, and a push, away from the "
        ":orange[**negatives**]. Now train the same model again without the push.",
        question="What happens to the words with no negatives?",
        choices={
            "spread": "They spread further apart",
            "same": "Much the same as before",
            "crowd": "They crowd together",
        },
        page="training",
        about={"corpus": "toy", "view": "negatives"},
        stated=("model", "tied", "hold"),
        check=checks.crowding,
        look="Press Play below to watch both runs.",
        idea="With pulls alone, nothing keeps words apart. How far they crowd depends on the "
        "random start, which is set by the **seed**.",
        variation=Variation("Try another seed", {"seed": 0}),
    ),
    GuideStep(
        title=checks.SUM,
        lead="Vectors can be added and subtracted. Take *king*, subtract *man*, add *woman*, and "
        "look for the word nearest to the result, leaving those three out. The model has read "
        "only this:" + TOY,
        question=f"Which word is nearest to *{checks.SUM}*?",
        choices={word: word for word in ("he", "she", "queen", "rules", "works")},
        page="analogies",
        about={"corpus": "toy", "vectors": "trained", "view": "sum", "sum": checks.SUM},
        stated=("when", "method", *FILTERS),
        check=checks.toy_analogy,
        look="The picture below draws the sum, and the table ranks the words.",
        idea="No one tells the model about gender. Where two pairs of words differ in the same "
        "neighbors, training tends to put the same step between them.",
        variation=Variation("Ask before training", {"when": "before"}),
    ),
    GuideStep(
        title="A bigger text",
        lead="On to 20,000 words about a made-up village, and a model with two tables. In this "
        "text, *castle* and *palace* never share a sentence." + VILLAGE,
        question="Which of these words ends up closest to *castle*?",
        choices={"barn": "barn", "king": "king", "palace": "palace"},
        page="explore",
        about={"corpus": "village", "vectors": "trained", "view": "near", "word": "castle"},
        stated=("model", "tied", "where"),
        check=checks.nearest_to_castle,
        look="Below are just its ten nearest words.",
        idea="Given enough training, words that are used alike end up close, even if they never "
        "meet.",
        variation=Variation("Train for just 1 epoch", {"epochs": 1}),
    ),
    GuideStep(
        title="Can I trust it?",
        lead="Some word has to be nearest, if only by luck. To test a list of neighbors, draw a "
        "random sample of the village's text, train again, and do that 10 times. A neighbor is "
        "**stable** if it stays among the ten nearest in at least 8 of those runs.",
        question="How many of the ten words nearest to *king* are stable?",
        choices={"all": "All ten", "most": "Six to nine", "few": "Five or fewer"},
        page="explore",
        about={"corpus": "village", "vectors": "trained", "view": "trust", "word": "king"},
        stated=("runs", "neighbors"),
        check=checks.stable_neighbors,
        look="Below, a bar shows how far each cosine varies between runs.",
        idea="One run is one sample. Check a neighbor before you quote it.",
        waiting="This answer takes some training. Start it with the button below, and the answer "
        "will appear here.",
    ),
    GuideStep(
        title="Real vectors",
        lead="Last, real vectors, trained on Wikipedia, and the same sum as before. The usual "
        "rule leaves the sum's own three words out of the answers. This time, let them compete.",
        question=f"Which word of all is nearest to *{checks.SUM}*?",
        choices={"king": "king", "queen": "queen", "woman": "woman", "other": "Some other word"},
        page="analogies",
        about={"vectors": "reference", "view": "sum", "sum": checks.SUM},
        opening={"method": "inputs"},
        stated=("method",),
        check=checks.best_of_all,
        look="The page below lets them compete too, and holds the winner against *queen*.",
        idea="The sum moves a word only part of the way. Famous analogies get help from the rule "
        "that an input may not win.",
        variation=Variation("Leave them out", {"method": None}),
    ),
)
STEPS = {str(number): step for number, step in enumerate(_STEPS, 1)}
PLACES = (*STEPS, RECAP)


def address(place: str) -> tuple[str, dict[str, str]]:
    """The page and the link of a step, or of the recap."""
    if place == RECAP:
        return "home", {NAME: place}
    return STEPS[place].page, {NAME: place} | STEPS[place].setup
