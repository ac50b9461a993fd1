"""A methods paragraph for a paper: sentences made from a run, and the works that they cite.

A sentence cites a work with `cite`, and `with_references` lists every work that is cited:

    Section("Methods", with_references([corpus_sentence(source), training_sentence(settings)]))
"""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from w2v_app import wording
from w2v_app.wording import counted
from w2v_core import Model, Vectors, WordFilter
from w2v_core.errors import listed
from w2v_core.evaluate.bootstrap import trainings
from w2v_core.evaluate.stability import STABLE, TOP, Stability
from w2v_core.io.word_lists import english_stop_words
from w2v_core.model import Source
from w2v_core.models.start import FITTING_EPOCHS
from w2v_core.settings import Settings
from w2v_core.text.tokens import Reading
from w2v_core.text.units import BLOCK, DOCUMENT
from w2v_core.vectors import TRUSTED_COUNT

PACKAGE = "word-vector-lab"
PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"  # in a clone
MOST_NAMED = 10  # stop words or spelling variants


class Reference(NamedTuple):
    short: str  # as it is cited in a sentence
    full: str


WORD2VEC = Reference(
    "Mikolov, Chen, et al., 2013",
    "Mikolov, T., Chen, K., Corrado, G., & Dean, J. (2013). Efficient estimation of word "
    "representations in vector space. arXiv:1301.3781.",
)
NEGATIVE_SAMPLING = Reference(
    "Mikolov, Sutskever, et al., 2013",
    "Mikolov, T., Sutskever, I., Chen, K., Corrado, G., & Dean, J. (2013). Distributed "
    "representations of words and phrases and their compositionality. Advances in Neural "
    "Information Processing Systems, 26, 3111–3119.",
)
HIERARCHICAL_SOFTMAX = Reference(
    "Morin & Bengio, 2005",
    "Morin, F., & Bengio, Y. (2005). Hierarchical probabilistic neural network language model. "
    "Proceedings of AISTATS 2005, 246–252.",
)
FASTTEXT = Reference(
    "Bojanowski et al., 2017",
    "Bojanowski, P., Grave, E., Joulin, A., & Mikolov, T. (2017). Enriching word vectors with "
    "subword information. Transactions of the Association for Computational Linguistics, 5, "
    "135–146.",
)
GLOVE = Reference(
    "Pennington et al., 2014",
    "Pennington, J., Socher, R., & Manning, C. D. (2014). GloVe: Global vectors for word "
    "representation. Proceedings of EMNLP 2014, 1532–1543.",
)
PPMI_SVD = Reference(
    "Levy et al., 2015",
    "Levy, O., Goldberg, Y., & Dagan, I. (2015). Improving distributional similarity with lessons "
    "learned from word embeddings. Transactions of the Association for Computational Linguistics, "
    "3, 211–225.",
)
BOOTSTRAP = Reference(
    "Efron, 1979",
    "Efron, B. (1979). Bootstrap methods: Another look at the jackknife. The Annals of "
    "Statistics, 7(1), 1–26.",
)
STABILITY = Reference(
    "Antoniak & Mimno, 2018",
    "Antoniak, M., & Mimno, D. (2018). Evaluating the stability of embedding-based word "
    "similarities. Transactions of the Association for Computational Linguistics, 6, 107–119.",
)
CLUSTER_BOOTSTRAP = Reference(
    "Field & Welsh, 2007",
    "Field, C. A., & Welsh, A. H. (2007). Bootstrapping clustered data. Journal of the Royal "
    "Statistical Society: Series B, 69(3), 369–390.",
)
_MODELS = {
    "skipgram": WORD2VEC,
    "cbow": WORD2VEC,
    "fasttext": FASTTEXT,
    "glove": GLOVE,
    "svd": PPMI_SVD,
}
_LOSSES = {
    "negative": ("negative sampling", NEGATIVE_SAMPLING),
    "hierarchical": ("hierarchical softmax", HIERARCHICAL_SOFTMAX),
    "softmax": ("the full softmax", NEGATIVE_SAMPLING),
}
REFERENCES = (
    *_MODELS.values(),
    *(NEGATIVE_SAMPLING, HIERARCHICAL_SOFTMAX, BOOTSTRAP, STABILITY, CLUSTER_BOOTSTRAP),
)

_TOKENS = {
    "words": "into words, without punctuation",
    "spaces": "into tokens at spaces",
    "chars": "into single letters and digits",
    "given": "into tokens at spaces, with no character changed",
}


def version() -> str:
    """That of the code that is running: a clone's own, even if another release is installed."""
    with suppress(OSError, KeyError, ValueError):
        project = tomllib.loads(PYPROJECT.read_text("utf-8"))["project"]
        if project["name"] == PACKAGE:
            return str(project["version"])
    try:
        return metadata.version(PACKAGE)
    except metadata.PackageNotFoundError:
        return "(version unknown)"


def cite(*works: Reference) -> str:
    return f"({'; '.join(work.short for work in works)})"


def with_references(sentences: Sequence[str], more: Sequence[Reference] = ()) -> list[str]:
    """The sentences as a paragraph that ends with the version, then the works that it cites.

    `more` are works that it may cite beside the REFERENCES.
    """
    software = f"The analysis was made with Word Vector Lab {version()}."
    paragraph = " ".join(filter(None, [*sentences, software]))
    cited = {work.full for work in (*REFERENCES, *more) if work.short in paragraph}
    return [paragraph, *sorted(cited)]


def of_word(
    name: str,
    vectors: Vectors,
    model: Model | None,
    stability: Stability | None,
    rare: bool = False,
) -> list[str]:
    """The methods of a report on one word's neighbors. Of bare vectors, only the size is known."""
    words = counted(len(vectors), "word")
    if model is None:
        sentences = [f"We used the vectors {name}: {words} in {counted(vectors.dim, 'dimension')}."]
    else:
        sentences = [
            corpus_sentence(model.source),
            reading_sentence(model.source.reading),
            filter_sentence(model.settings),
            training_sentence(model.settings),
            start_sentence(model),
            "Training was stopped before its end." * model.history.stopped,
            f"We used the vectors of {words}.",
        ]
    barred = not rare and bool(vectors.too_rare.any())
    among = f", among the words that occur at least {TRUSTED_COUNT} times" * barred
    sentences.append(f"Neighbors were ranked by cosine similarity{among}.")
    if stability is None:
        return with_references([*sentences, "Their stability was not checked."])
    return with_references([*sentences, *_stability_sentences(stability, model)])


def _stability_sentences(found: Stability, model: Model | None) -> list[str]:
    works = [BOOTSTRAP, STABILITY] + [CLUSTER_BOOTSTRAP] * (found.unit not in (DOCUMENT, BLOCK))
    has_start = model is not None and model.start is not None
    has_twins = model is not None and len(trainings(model.settings)) > 1
    return [
        f"To check their stability, we retrained the model on {found.runs} bootstrap resamples "
        f"{cite(*works)}, each with a seed of its own. Each resample drew, with replacement, as "
        f"many units as the corpus has: {found.resampled}.",
        f"Before that, we left out {found.copies}." * bool(found.copies),
        "These units are few or unequal, so the check is only a rough guide." * found.too_few_units,
        f"A neighbor counted as stable if it was among the {TOP} nearest words in at least "
        f"{STABLE:.0%} of the runs"
        + ", unless runs without character n-grams showed that it owed its place to its spelling"
        * has_twins
        + ".",
        "One that was already near in the starting vectors did not count." * has_start,
        "The vocabulary was too small for any to count as stable." * (not found.telling),
        "Intervals are 95% prediction intervals for the cosine in a further run.",
    ]


def corpus_sentence(source: Source) -> str:
    return (
        f"The corpus, {source.name}, has {counted(source.tokens, 'token')} in "
        f"{counted(source.sentences, 'sentence')} and {counted(source.documents, 'document')}."
    )


def reading_sentence(reading: Reading) -> str:
    """How the text became tokens."""
    case = "Case was kept, and the text was" if reading.keep_case else "The text was lowercased and"
    text = f"{case} split {_TOKENS.get(reading.tokens, f'into {reading.tokens}')}"
    if not reading.is_prose:
        text += "; each line counted as a sentence"
    if variants := reading.variants:
        pairs = listed(variants, MOST_NAMED, lambda pair: " as ".join(pair.split()))
        text += f"; spelling variants were merged ({pairs})"
    return f"{text}{_rest(reading, 'tokens', 'keep_case', 'lines', 'variants')}."


def filter_sentence(words: WordFilter) -> str:
    """Which words were left out, and which were joined. Empty if none was."""
    dropped = [f"words that occur fewer than {words.min_count:,} times"] * (words.min_count > 1)
    own = words.stop_words
    if set(own) >= (english := set(english_stop_words())):
        dropped.append(counted(len(english), "English function word"))
        own = tuple(word for word in own if word not in english)
    if own:
        dropped.append(f"{counted(len(own), 'stop word')} ({listed(own, MOST_NAMED, str)})")
    sentences = [f"We left out {_and(dropped)}."] if dropped else []
    if words.phrases:
        passes = "one pass" if words.phrases == 1 else f"{words.phrases} passes"
        sentences.append(
            f"Frequent word pairs were joined into phrases {cite(NEGATIVE_SAMPLING)} in {passes}, "
            f"with a threshold of {wording.setting(words.phrase_threshold)}."
        )
    return " ".join(sentences)


def training_sentence(settings: Settings) -> str:
    """The model and every setting that had an effect. A new setting is listed by its label."""
    name = "skip-gram" if settings.name == "skipgram" else settings.title
    text = f"We trained {name} vectors"
    if work := _MODELS.get(settings.name):
        text += f" {cite(work)}"
    values = {name: getattr(settings, name) for name in settings.options()}
    if (loss := values.get("loss")) in _LOSSES:
        text += f" by {_LOSSES[loss][0]} {cite(_LOSSES[loss][1])}"
        del values["loss"]
        if loss != "negative":
            del values["negatives"], values["noise_exponent"]
    window = f"{counted(settings.window, 'word')} on each side"
    parts = [
        counted(settings.dim, "dimension"),
        f"a {'dynamic ' * values.get('shrink_window', False)}window of {window}",
    ]
    said = {*WordFilter.options(), "dim", "window", "shrink_window", "seed"}
    parts += [_setting(settings, name, values[name]) for name in values if name not in said]
    return f"{text}, with {_and([*filter(None, parts), f'random seed {settings.seed}'])}."


def start_sentence(model: Model) -> str:
    """Where training began. Empty if that was at random vectors, as is usual."""
    if model.start is None:
        return ""
    start = model.start
    both = ", whose output table was taken over too" * start.continued
    return (
        f"Training began at existing vectors ({start.name}){both}. They had {start.used:,} of the "
        "model's words, and any other began at the mean of its contexts. The output table was "
        f"first fitted for {counted(FITTING_EPOCHS, 'epoch')} with the word vectors frozen."
    )


def _setting(settings: Settings, name: str, value: object) -> str:
    """A setting as a phrase, or nothing for one that is off."""
    shown = f"{value:,}" if type(value) is int else wording.setting(value)
    match name, value:
        case "subsample", 0:
            return "no subsampling"
        case "subsample", _:
            return f"a subsampling threshold of {shown}"
        case "epochs", int(n):
            return counted(n, "epoch")
        case "negatives", int(n):
            return counted(n, "negative sample")
        case "learning_rate", _:
            return f"an initial learning rate of {shown}"
        case "schedule", _:
            return f"{shown} decay of the rate"
        case "tied", True:
            return "one table for words and contexts"
        case "asynchronous", True:
            return "asynchronous updates (so runs do not repeat exactly)"
        case "buckets", _:
            return f"{shown} hash buckets"
        case _, False:
            return ""
    return wording.describe(settings, [name])


def _rest(reading: Reading, *said: str) -> str:
    """Any further setting of reading that is not at its default."""
    options = reading.options().items()
    names = [n for n, one in options if n not in said and getattr(reading, n) != one.default]
    return f" ({wording.describe(reading, names)})" if names else ""


def _and(items: Sequence[str]) -> str:
    return " and ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, and {items[-1]}"
