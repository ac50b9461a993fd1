"""A made-up language whose word vectors have right answers.

Each noun has a kind, a gender and an age. A sentence surrounds one noun with words that give those
features away, so nouns with equal features share contexts, and a difference of one feature is the
same step wherever it is taken.
"""

import random
from itertools import permutations

N_DOCUMENTS = 20
SENTENCES_EACH = 165

# Kind → its adult male, adult female, young male and young female.
_NOUNS = {
    "royal": ("king", "queen", "prince", "princess"),
    "commoner": ("man", "woman", "boy", "girl"),
    "family": ("father", "mother", "son", "daughter"),
    "horse": ("stallion", "mare", "colt", "filly"),
    "cattle": ("bull", "cow", "bullock", "heifer"),
    "fowl": ("rooster", "hen", "cockerel", "pullet"),
}
_ROLES = (("male", "adult"), ("female", "adult"), ("male", "young"), ("female", "young"))
_VERBS = {
    "royal": ("rules", "commands", "reigns"),
    "commoner": ("works", "trades", "builds"),
    "family": ("cooks", "sweeps", "sings"),
    "horse": ("gallops", "trots", "neighs"),
    "cattle": ("grazes", "chews", "moos"),
    "fowl": ("pecks", "flaps", "clucks"),
}
_PLACES = {
    "royal": ("castle", "palace", "court"),
    "commoner": ("market", "mill", "workshop"),
    "family": ("cottage", "kitchen", "garden"),
    "horse": ("stable", "paddock", "track"),
    "cattle": ("meadow", "pasture", "barn"),
    "fowl": ("coop", "roost", "yard"),
}
_ADJECTIVES = {"adult": ("old", "tall", "wise"), "young": ("young", "small", "playful")}
_PRONOUNS = {"male": ("he", "his", "himself"), "female": ("she", "her", "herself")}
_TIMES = ("today", "often", "daily", "again", "early", "late")
_PATTERNS = (
    "the {adjective} {noun} {verb} in {his} {place}",
    "{time} the {adjective} {noun} {himself} {verb}",
    "{he} is a {adjective} {noun} who {verb}",
    "{his} {place} suits the {adjective} {noun}",
    "{adjective} {noun} {he} {verb} {time}",
    "at the {place} {he} {verb} {time}",
)


def _features() -> dict[str, dict[str, str]]:
    features = {}
    for kind, nouns in _NOUNS.items():
        for noun, (gender, age) in zip(nouns, _ROLES, strict=True):
            features[noun] = {"part": "noun", "kind": kind, "gender": gender, "age": age}
    for part, feature, groups in (
        ("verb", "kind", _VERBS),
        ("place", "kind", _PLACES),
        ("adjective", "age", _ADJECTIVES),
        ("pronoun", "gender", _PRONOUNS),
    ):
        for value, words in groups.items():
            features |= {word: {"part": part, feature: value} for word in words}
    return features | {word: {"part": "time"} for word in _TIMES}


def _questions(first: int, second: int) -> list[tuple[str, str, str, str]]:
    pairs = [(nouns[first], nouns[second]) for nouns in _NOUNS.values()]
    return [(a, b, c, d) for (a, b), (c, d) in permutations(pairs, 2)]


# Word → its part (noun, verb, …) and whichever of kind, gender and age it has.
FEATURES = _features()
# Sets of words that the grammar uses interchangeably: each other's true nearest neighbors.
SYNONYMS = (*_VERBS.values(), *_PLACES.values(), *_ADJECTIVES.values(), _TIMES)
# Relation → questions (a, b, c, d): a is to b as c is to d.
ANALOGIES = {
    "gender": _questions(0, 1) + _questions(2, 3),
    "age": _questions(0, 2) + _questions(1, 3),
}


def documents(seed: int = 0) -> list[str]:
    """The village's text, one sentence a line."""
    draw = random.Random(seed).random  # The one draw that every Python version repeats.

    def pick(options: tuple[str, ...]) -> str:
        return options[int(draw() * len(options))]

    def sentence() -> str:
        noun = pick(_NOUNS[pick(tuple(_NOUNS))])
        features = FEATURES[noun]
        he, his, himself = _PRONOUNS[features["gender"]]
        text = pick(_PATTERNS).format(
            noun=noun,
            adjective=pick(_ADJECTIVES[features["age"]]),
            verb=pick(_VERBS[features["kind"]]),
            place=pick(_PLACES[features["kind"]]),
            time=pick(_TIMES),
            he=he,
            his=his,
            himself=himself,
        )
        return text.capitalize() + "."

    return ["\n".join(sentence() for _ in range(SENTENCES_EACH)) for _ in range(N_DOCUMENTS)]
