"""Telling spelling from use. fastText draws look-alikes together, whatever the text says."""

from w2v_core.models.fasttext import FastText
from w2v_core.models.word2vec import SkipGram
from w2v_core.settings import Settings
from w2v_core.vectors import Vectors


def shared_letters(vectors: Vectors, a: str, b: str) -> str:
    """The longest n-gram whose row is part of both words' vectors; "" if none is.

    It is written as `inter…`, `…nation…` or `…al`. Two n-grams in one bucket share its row too.
    """
    settings = vectors.word_filter
    if not isinstance(settings, FastText):
        return ""
    own, other = settings.ngrams(a), set(settings.buckets_of(settings.ngrams(b)).tolist())
    buckets = settings.buckets_of(own).tolist()
    shared = (gram for gram, bucket in zip(own, buckets, strict=True) if bucket in other)
    longest = max(shared, key=len, default="")
    return longest and f"…{longest}…".removeprefix("…<").removesuffix(">…")


def without_spelling(settings: Settings) -> Settings:
    """fastText without its n-grams is skip-gram. Every other model is returned as it is."""
    if not isinstance(settings, FastText):
        return settings
    shared = SkipGram.options().keys() & settings.options().keys()
    return SkipGram(**{name: getattr(settings, name) for name in shared})
