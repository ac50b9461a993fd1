"""Explore."""

from w2v_app.code import openings
from w2v_app.code.listings import explore as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Script
from w2v_app.report.recipes import query_command, stability_command
from w2v_core.explore.neighbors import lengths_by_count
from w2v_core.explore.word_map import WordMap


def near(script: Script, screen: Screen) -> None:
    file, word, n = openings.vectors(script, screen), screen["word"], screen["neighbors"]
    openings.print_neighbors(script, word, n)
    script.commands.append(query_command("neighbors", file, word, n))


def why(script: Script, screen: Screen) -> None:
    _model(script, screen)
    vectors, word, other = screen.in_use.vectors, screen["word"], screen.get("other")
    if not other or vectors.spelling(other) == word:
        other = vectors.neighbors(word, 1)[0][0]
    script.add(
        """
        found = w2v.explain(corpus, model, $word, $other)
        print("cosine:", found.cosine)
        for context in found.shared:
            print(context.word, context.share, context.with_a, context.with_b)
        """,
        word=word,
        other=other,
    )


def meaning(script: Script, screen: Screen) -> None:
    _model(script, screen)
    script.add(
        """
        found = w2v.search_sentences(corpus, model, $query, $n)
        for hit in found.by_meaning:
            print(hit.score, hit.line.text)
        """,
        query=screen.get("query", screen["word"]),
        n=screen["hits"],
    )


def word_map(script: Script, screen: Screen) -> None:
    if (drawn := screen.find(WordMap)) is None:
        return
    _vectors(script, screen)
    if screen["of"] == "near":
        script.add(
            "words = [$word, *dict(vectors.neighbors($word, $n))]",
            word=screen["word"],
            n=screen["size"] - 1,
        )
    else:
        script.listed("words", drawn.words)
    script.add(
        """
        drawn = w2v.word_map(vectors, words, $method, dims=$dims, clusters=$clusters)
        print("neighbors kept:", drawn.kept)
        for word, point in zip(drawn.words[:10], drawn.points):
            print(word, *point)
        """,
        method=drawn.method,
        dims=drawn.points.shape[1],
        clusters=screen["clusters"],
    )


def axes(script: Script, screen: Screen) -> None:
    if pairs := screen.get("across", screen.get("up")):
        _vectors(script, screen)
        vectors = screen.in_use.vectors
        typed = screen["placed"].split(", ")
        known = [vectors.spelling(each) for each in typed if openings.has_direction(vectors, each)]
        script.add("axis = w2v.word_axis(vectors, $pairs)", pairs=pairs)
        if known:
            script.listed("words", dict.fromkeys([screen["word"], *known]))
        else:
            script.add("one_end, other_end = axis.ends(8)")
            script.add("words = [$word, *one_end, *other_end]", word=screen["word"])
        script.add("""
            for word, place in zip(words, axis.place(words)):
                print(word, place)
        """)


def length(script: Script, screen: Screen) -> None:
    if lengths_by_count(screen.in_use.vectors).all_alike:
        return
    _vectors(script, screen)
    script.add("""
        for row in (-vectors.lengths).argsort(kind="stable")[:10]:
            print(vectors.words[row], vectors.lengths[row])
    """)


def trust(script: Script, screen: Screen) -> None:
    model, runs, word = screen.in_use.model, screen.get("runs"), screen["word"]
    if model is None or runs is None or screen.text is None:
        return
    _model(script, screen)
    script.add(
        """
        found = w2v.stability(corpus, $word, runs=$runs, model=model)
        for each in found.neighbors:
            print(each.word, each.cosine, each.low, each.high, round(each.share, 2))
        """,
        word=word,
        runs=runs,
    )
    script.commands.append(stability_command(screen.text.text, model.settings, word, runs))


def _model(script: Script, screen: Screen) -> None:
    """For a view that `w2v` has no command for."""
    openings.model(script, screen)
    script.commands.clear()


def _vectors(script: Script, screen: Screen) -> None:
    openings.vectors(script, screen)
    script.commands = [line for line in script.commands if line.startswith("w2v download")]


VIEWS = {
    "near": (listings.near, near),
    "why": (listings.why, why),
    "meaning": (listings.meaning, meaning),
    "map": (listings.word_map, word_map),
    "axes": (listings.axes, axes),
    "length": (listings.length, length),
    "trust": (listings.trust, trust),
}
