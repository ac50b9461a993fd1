"""What every methods paragraph shares: sentences on a model and its text, and the works cited."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from w2v_core.errors import counted, listed
from w2v_core.model import Model
from w2v_core.models.start import FITTING_EPOCHS
from w2v_core.options import describe, setting
from w2v_core.references import REFERENCES
from w2v_core.settings import Settings
from w2v_core.text.function_words import FUNCTION_WORDS
from w2v_core.text.languages import DOTLESS_I, ELISIONS, NAMES, UNSPACED
from w2v_core.text.stop_words import built_in_part
from w2v_core.text.tokens import Reading
from w2v_core.text.vocabulary import WordFilter

PACKAGE = "word-vector-lab"
PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"  # in a clone
MOST_NAMED = 10  # stop words or spelling variants

_MODELS = {
    "skipgram": "Mikolov, Chen, et al., 2013",
    "cbow": "Mikolov, Chen, et al., 2013",
    "fasttext": "Bojanowski et al., 2017",
    "glove": "Pennington et al., 2014",
    "svd": "Levy et al., 2015",
}
_LOSSES = {
    "negative": "negative sampling (Mikolov, Sutskever, et al., 2013)",
    "hierarchical": "hierarchical softmax (Morin & Bengio, 2005)",
    "softmax": "the full softmax (Mikolov, Sutskever, et al., 2013)",
}
_SKIPPED = {
    "dates": "dates and times at the start of a line",
    "line-numbers": "line numbers",
    "names": "speakers' names",
    "numbers": "numbers",
}
_TOKENS = {
    "commas": "at commas",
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


def with_references(sentences: Sequence[str]) -> list[str]:
    """The sentences as a paragraph that ends with the version, then the works that it cites."""
    software = f"The analysis was made with Word Vector Lab {version()}."
    paragraph = " ".join(filter(None, [*sentences, software]))
    return [paragraph, *(work for cited, work in REFERENCES.items() if cited in paragraph)]


def as_text(sentences: Sequence[str]) -> str:
    """The same as one text: the paragraph, an empty line, and a work a line."""
    paragraph, *works = with_references(sentences)
    return "\n".join([paragraph, "", *works])


def model_sentences(model: Model) -> list[str]:
    """Its corpus and how it was made."""
    source = model.source
    return [
        f"The corpus, {source.name}, has {counted(source.tokens, 'token')} in "
        f"{counted(source.sentences, 'sentence')} and {counted(source.documents, 'document')}.",
        reading_sentence(source.reading),
        filter_sentence(model.settings),
        training_sentence(model.settings),
        _start_sentence(model),
        "Training was stopped before its end." * model.history.stopped,
    ]


def reading_sentence(reading: Reading) -> str:
    """How the text became tokens."""
    case = "Case was kept, and the text was" if reading.keep_case else "The text was lowercased and"
    text = f"{case} split {_TOKENS.get(reading.tokens, f'into {reading.tokens}')}"
    if not reading.is_prose:
        text += "; each line counted as a sentence"
    if variants := reading.variants:
        pairs = listed(variants, MOST_NAMED, lambda pair: " as ".join(pair.split()))
        text += f"; spelling variants were merged ({pairs})"
    if skipped := [_SKIPPED[kind] for kind in reading.skip.split(",") if kind]:
        text += f"; {with_and(skipped)} were skipped"
    if reading.skip_lines:
        text += f"; lines such as {listed(reading.skip_lines, MOST_NAMED)} were skipped"
    if reading.rules == 1:
        text += "; the rules were those of release 0.2"
    elif reading.mends:
        text += "; any HTML tags and web addresses were left out"
    said: tuple[str, ...] = (
        "tokens",
        "keep_case",
        "lines",
        "variants",
        "rules",
        "language",
        "lemmas",
    )
    said += ("skip", "skip_lines")
    return " ".join(filter(None, [f"{text}{_rest(reading, *said)}.", _language_sentence(reading)]))


def _language_sentence(reading: Reading) -> str:
    """The language, and what it changed. Empty if there was none."""
    language, in_words = reading.language, reading.tokens == "words"
    steps = {
        "words were found with ICU's dictionaries": in_words and language in UNSPACED,
        "elided words were split off": in_words and language in ELISIONS,
        "I was lowercased as ı": language in DOTLESS_I and not reading.keep_case,
        "acronyms were kept whole": in_words and language == "he",
        "words were replaced by their lemmas from simplemma": reading.lemmas,
    }
    done = [step for step, is_done in steps.items() if is_done]
    known = [f"it was read as {NAMES[language]}"] if language in NAMES else []
    text = "; ".join([*known, *done])
    return text and f"{text[0].upper()}{text[1:]}."


def filter_sentence(words: WordFilter) -> str:
    """Which words were left out, and which were joined. Empty if none was."""
    dropped = [f"words that occur fewer than {words.min_count:,} times"] * (words.min_count > 1)
    language, own = built_in_part(words.stop_words)
    built_in = len(words.stop_words) - len(own)
    if language in FUNCTION_WORDS:
        dropped.append(counted(built_in, f"{NAMES[language]} function word"))
    elif language:
        dropped.append(f"the {built_in:,} words of Stopwords ISO's {NAMES[language]} list")
    if own:
        dropped.append(f"{counted(len(own), 'stop word')} ({listed(own, MOST_NAMED, str)})")
    sentences = [f"We left out {with_and(dropped)}."] if dropped else []
    if words.phrases:
        passes = "one pass" if words.phrases == 1 else f"{words.phrases} passes"
        sentences.append(
            f"Frequent word pairs were joined into phrases (Mikolov, Sutskever, et al., 2013) in "
            f"{passes}, with a threshold of {setting(words.phrase_threshold)}."
        )
    return " ".join(sentences)


def training_sentence(settings: Settings) -> str:
    """The model and every setting that had an effect. A new setting is listed by its label."""
    name = "skip-gram" if settings.name == "skipgram" else settings.title
    text = f"We trained {name} vectors"
    if work := _MODELS.get(settings.name):
        text += f" ({work})"
    values = {name: getattr(settings, name) for name in settings.options()}
    if (loss := values.get("loss")) in _LOSSES:
        text += f" by {_LOSSES[loss]}"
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
    return f"{text}, with {with_and([*filter(None, parts), f'random seed {settings.seed}'])}."


def _start_sentence(model: Model) -> str:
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
    shown = f"{value:,}" if type(value) is int else setting(value)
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
        case "workers", int(n):
            return f"at most {counted(n, 'worker thread')}" if n else ""  # a small text takes fewer
        case "buckets", _:
            return f"{shown} hash buckets"
        case _, False:
            return ""
    return describe(settings, [name])


def _rest(reading: Reading, *said: str) -> str:
    """Any further setting of reading that is not at its default."""
    options = reading.options().items()
    names = [n for n, one in options if n not in said and getattr(reading, n) != one.default]
    return f" ({describe(reading, names)})" if names else ""


def with_and(items: Sequence[str]) -> str:
    return " and ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, and {items[-1]}"
