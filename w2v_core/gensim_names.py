"""gensim's names, and what to write here in their place. None is an alias: each raises an error.

An attribute raises AttributeError, so `hasattr`, copying and pickling work as usual. A keyword
raises InputError.
"""

import inspect
from collections.abc import Callable, Collection, Iterable
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from w2v_core.errors import InputError

P = ParamSpec("P")
T = TypeVar("T")

# Where a name may be tried → gensim's name → ours, as a line of Python.
ATTRIBUTES: dict[str, dict[str, str]] = {
    "w2v_core": {
        "Word2Vec": "w2v.train(corpus, dim=100)",
        "KeyedVectors": "w2v.load_vectors(path)",
        "load_facebook_vectors": "w2v.load_vectors(path)",
        "load_facebook_model": "w2v.load_vectors(path)",
        "LineSentence": 'w2v.read_corpus(path, tokens="given")',
        "PathLineSentences": 'w2v.read_corpus(folder, tokens="given")',
        "Phrases": "w2v.train(corpus, phrases=1)",
        "simple_preprocess": "w2v.read_corpus(texts)",
    },
    "Model": {
        "wv": "model.vectors",
        "load": "w2v.load_model(path)",
        "build_vocab": "w2v.train(corpus)",
        "train": "w2v.train(corpus, start_from=model)",
        "vector_size": "model.vectors.dim",
        "most_similar": "model.vectors.neighbors(word)",
        "syn1neg": 'model.tables["output"]',
        "get_latest_training_loss": "model.history.loss",
        "corpus_count": "model.source.sentences",
        "corpus_total_words": "model.source.tokens",
    },
    "Vectors": {
        "wv": "vectors",
        "most_similar": "vectors.neighbors(word)",
        "similar_by_word": "vectors.neighbors(word)",
        "similar_by_key": "vectors.neighbors(word)",
        "similar_by_vector": "vectors.neighbors(vector)",
        "most_similar_cosmul": 'w2v.solve_analogy(vectors, "king - man + woman", method="mul")',
        "doesnt_match": "vectors.odd_one_out(words)",
        "distance": "1 - vectors.similarity(a, b)",
        "distances": "1 - vectors.cosines(vectors[word])",
        "n_similarity": "vectors.embed(text) @ vectors.embed(other)",
        "get_vector": "vectors[word]",
        "word_vec": "vectors[word]",
        "get_mean_vector": "vectors.embed(texts)",
        "get_normed_vectors": "vectors.unit()",
        "get_index": "vectors.row(word)",
        "get_vecattr": "vectors.count(word)",
        "has_index_for": "word in vectors",
        "key_to_index": "vectors.index",
        "vocab": "vectors.index",
        "index_to_key": "vectors.words",
        "index2word": "vectors.words",
        "vectors": "vectors.matrix",
        "syn0": "vectors.matrix",
        "norms": "vectors.lengths",
        "vector_size": "vectors.dim",
        "vectors_for_all": "vectors.subset(words)",
        "add_vectors": "w2v.Vectors(words, matrix)",
        "evaluate_word_analogies": "w2v.score_analogies(vectors, w2v.read_questions(path))",
        "evaluate_word_pairs": "w2v.score_pairs(vectors, w2v.read_pairs(path))",
        "load": "w2v.load_vectors(path)",
        "load_word2vec_format": "w2v.load_vectors(path)",
        "save": "w2v.save_vectors(vectors, path)",
        "save_word2vec_format": "w2v.save_vectors(vectors, path)",
    },
}
KEYWORDS: dict[str, dict[str, str]] = {
    "training": {
        "sentences": "w2v.train(sentences)",
        "corpus_file": "w2v.train(path)",
        "vector_size": "dim=100",
        "size": "dim=100",
        "iter": "epochs=5",
        "sg": 'w2v.train(corpus, model="skipgram") or w2v.train(corpus, model="cbow")',
        "hs": 'loss="hierarchical"',
        "negative": "negatives=5",
        "ns_exponent": "noise_exponent=0.75",
        "alpha": "learning_rate=0.025",
        "min_alpha": 'schedule="linear"',
        "sample": "subsample=1e-3",
        "shrink_windows": "shrink_window=True",
        "min_n": "shortest_ngram=3",
        "max_n": "longest_ngram=6",
        "bucket": "buckets=2_000_000",
        "max_vocab_size": "min_count=5",
        "max_final_vocab": "model.vectors.first(n)",
        "callbacks": "on_progress=function",
        "compute_loss": "model.history.loss",
    },
    "queries": {
        "topn": "n=10",
        "positive": 'vectors.neighbors(words) or vectors.analogy("king - man + woman")',
        "negative": 'vectors.analogy("king - man + woman")',
        "restrict_vocab": "vectors.first(n).neighbors(word)",
    },
    "loading": {
        "limit": "first=n",
        **dict.fromkeys(("binary", "no_header", "unicode_errors"), "w2v.load_vectors(path)"),
    },
    "saving": {"binary": 'format="binary"', "write_header": 'format="glove"'},
}


def no_attribute(owner: str, name: str) -> AttributeError:
    """The error for a missing attribute, with our name if this one is gensim's."""
    ours = ATTRIBUTES.get(owner, {}).get(name)
    return AttributeError(f"{owner} has no attribute {name!r}" + _remedy(ours))


def refuse_keywords(job: str, given: Iterable[str], own: Collection[str] = ()) -> None:
    """Refuse the first of the `given` keywords that is gensim's for this job, and not our `own`."""
    for name in given:
        if name in KEYWORDS[job] and name not in own:
            raise InputError(f"There is no keyword {name!r}" + _remedy(KEYWORDS[job][name]))


def explains_keywords(job: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator that does so for a function."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        own = inspect.signature(function).parameters

        @wraps(function)
        def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
            refuse_keywords(job, keywords, own)
            return function(*arguments, **keywords)

        return checked

    return decorate


class _ExplainsOnClass(type):
    if not TYPE_CHECKING:  # A type checker would take any name for an attribute.

        def __getattr__(cls, name: str) -> Any:
            raise no_attribute(cls.__name__, name)


class ExplainsAttributes(metaclass=_ExplainsOnClass):
    """A base class, for `vectors.most_similar` and `Vectors.load_word2vec_format` alike."""

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name in ATTRIBUTES.get(type(self).__name__, ()):
                raise no_attribute(type(self).__name__, name)
            return object.__getattribute__(self, name)  # Python's own error


def _remedy(ours: str | None) -> str:
    return f", which is gensim's name. Here, write {ours}" if ours else ""
