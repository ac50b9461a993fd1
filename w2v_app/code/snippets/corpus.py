"""Corpus & pairs."""

from typing import Any

from w2v_app.code import openings
from w2v_app.code.listings import corpus as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Code, Script
from w2v_app.recipes import command
from w2v_app.views.corpus.thinning import thin
from w2v_core.text.sampling import noise_distribution
from w2v_core.text.vocabulary import WordFilter, phrase_candidates
from w2v_core.text.windows import context_counts, count_pairs, sentence_pairs

MOST_TOKENS = 80  # of one sentence


def text(script: Script, screen: Screen) -> None:
    _corpus(script, screen)
    script.add("""
        print("words:", corpus.n_tokens, "different:", len(corpus.words))
        print("sentences:", corpus.n_sentences)
    """)


def tokens(script: Script, screen: Screen) -> None:
    openings.corpus(script, screen.text)
    place = screen["place"]
    start = place.center - place.center % MOST_TOKENS
    script.add(
        "print(*corpus.sentence_tokens($n)[$start:$end])  # sentences count from 0",
        n=place.sentence,
        start=start,
        end=start + MOST_TOKENS,
    )


def window(script: Script, screen: Screen) -> None:
    _stream(script, screen)
    script.add(
        """
        words = stream.sentence_tokens($n)  # sentences and places count from 0
        pairs = sentence_pairs(len(words), window=$window)
        for context in pairs.context[pairs.center == $center]:
            print(words[$center], words[context])
        """,
        sentence_pairs,
        n=screen["place"].sentence,
        center=screen["place"].center,
        window=screen.sidebar.window,
    )


def pairs(script: Script, screen: Screen) -> None:
    _stream(script, screen)
    script.add(
        """
        pairs = count_pairs(stream.sentence_starts, window=$window)
        print("words:", stream.n_tokens, "pairs:", round(pairs))
        """,
        count_pairs,
        window=screen.sidebar.window,
    )
    if word := screen.get("contexts_of"):
        script.add(
            """
            words = stream.vocabulary.words
            counts = context_counts(stream, words.index($word), window=$window, size=len(words))
            print($word, "pairs:", counts.sum(), "contexts:", (counts > 0).sum())
            """,
            context_counts,
            word=word,
            window=screen.sidebar.window,
        )


def counts(script: Script, screen: Screen) -> None:
    _corpus(script, screen)
    script.add("""
        for word, count in zip(corpus.words[:10], corpus.counts):
            print(word, count)
    """)
    if word := screen.get("found"):
        script.add("print($word, corpus.counts[corpus.index[$word]])", word=word)


def filters(script: Script, screen: Screen) -> None:
    _filter(script, screen)
    settings = screen.sidebar
    script.add(
        """
        left = thin(corpus, keep, t=$t, window=$window, shrink=$shrink, seed=$seed)
        for step, words, tokens, pairs in left.stages:
            print(step, words, tokens, round(pairs))
        """,
        thin,
        t=settings.subsample,
        window=settings.window,
        shrink=getattr(settings, "shrink_window", False),
        seed=settings.seed,
    )


def noise(script: Script, screen: Screen) -> None:
    _stream(script, screen)
    script.add(
        """
        chances = noise_distribution(stream.vocabulary.counts, $exponent)
        for word, chance in zip(stream.vocabulary.words[:10], chances):
            print(word, chance)
        """,
        noise_distribution,
        exponent=screen["noise_exponent"],
    )


def phrases(script: Script, screen: Screen) -> None:
    if not screen.one(list):  # no two words stand side by side often enough
        return
    _filter(script, screen, phrases=max(1, screen.sidebar.phrases))
    joined = "[p for p in found if p.score > keep.phrase_threshold]"
    listed = {
        "best": joined,
        "common": f"sorted({joined}, key=lambda p: -p.count)",
        "weakest": f"{joined}[::-1]",
        "missed": "[p for p in found if p.score <= keep.phrase_threshold]",
    }
    script.add(
        """
        found = phrase_candidates(corpus, keep)
        listed = $listed
        for phrase in listed[:5]:
            print(phrase.word, phrase.count, phrase.score)
        """,
        phrase_candidates,
        listed=Code(listed[screen["list"]]),
    )


def _corpus(script: Script, screen: Screen) -> None:
    openings.corpus(script, screen.text)
    assert screen.text
    named = screen.text.text
    script.commands.append(
        command("vocab", named.paths, {**named.flags, "min_count": 1}, named.reading)
    )


def _filter(script: Script, screen: Screen, **changes: Any) -> None:
    openings.corpus(script, screen.text)
    chosen = {name: getattr(screen.sidebar, name) for name in WordFilter.options()}
    script.options("keep", WordFilter(**chosen | changes))


def _stream(script: Script, screen: Screen) -> None:
    _filter(script, screen)
    script.add("stream = w2v.make_stream(corpus, keep)")


VIEWS = {
    "text": (listings.text, text),
    "tokens": (listings.tokens, tokens),
    "window": (listings.window, window),
    "pairs": (listings.pairs, pairs),
    "counts": (listings.counts, counts),
    "filters": (listings.filters, filters),
    "noise": (listings.noise, noise),
    "phrases": (listings.phrases, phrases),
}
