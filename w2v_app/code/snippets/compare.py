"""Compare."""

from dataclasses import replace

from w2v_app import recipes
from w2v_app.code import openings
from w2v_app.code.listings import compare as listings
from w2v_app.code.screen import NamedVectors, Screen
from w2v_app.code.script import Script
from w2v_core.compare.change import Periods
from w2v_core.compare.sides import split
from w2v_core.model import Model


def models(script: Script, screen: Screen) -> None:
    assert screen.second_used
    if screen.trained:
        openings.corpus(script, screen.text)
    a = _side(script, screen, screen.in_use, "a")
    second = screen.second_used
    second = replace(second, file=second.file and second.file.apart_from(a))
    b = _side(script, screen, second, "b")
    script.add("""
        found = w2v.compare_models(a, b)
        print("neighbors shared:", found.overlap.mean())
        overlap, distance = found.overlap.round(3), found.distance.round(3)
        for row in found.most_different[:10]:
            print(found.words[row], overlap[row], distance[row])
    """)
    script.commands = list(recipes.for_models(a, [b], screen["word"]).commands)


def corpora(script: Script, screen: Screen) -> None:
    flags = (
        {} if screen.second_text else {name: screen.get(name, "") for name in ("split", "against")}
    )
    _opening(script, screen, flags)
    if screen.second_text:
        script.add("found = w2v.compare(corpus, other, settings, control)")
    elif flags["against"]:
        script.add("sides = split(corpus, $split, against=$against)", split, **flags)
        script.add("found = w2v.compare(sides, settings=settings, control=control)")
    else:
        script.add("found = w2v.compare(corpus, $split, settings, control)", **flags)
    script.add("""
        print("tested:", found.tested)
        for move in found.changed[:10]:
            print(move.word, round(move.score, 2))
    """)


def periods(script: Script, screen: Screen) -> None:
    if screen.find(Periods) is None:
        return
    column, n = screen["periods"], screen["period_count"]
    _opening(script, screen, {"periods": column, "period_count": n})
    script.add(
        """
        found = w2v.compare_periods(corpus, $column, $n, settings, control)
        for stage in found.follow($word):
            print(stage.period, stage.uses, stage.move and round(stage.move.score, 2))
        """,
        column=column,
        n=n,
        word=screen["word"],
    )


def _side(script: Script, screen: Screen, used: NamedVectors, name: str) -> recipes.VectorFile:
    if used.file:
        return openings.opened(script, used, name)
    assert isinstance(used.model, Model)
    script.options("settings", used.model.settings)
    script.add(f"{name} = w2v.train(corpus, settings).vectors")
    return openings.train_command(script, screen, used.model, f"{name}.w2v")


def _opening(script: Script, screen: Screen, flags: dict[str, object]) -> None:
    found = screen.one(Periods).widest
    openings.corpus(script, screen.text)
    if screen.second_text:
        openings.corpus(script, screen.second_text, "other")
    script.options("settings", found.settings)
    script.options("control", found.control)
    texts = [named.text for named in (screen.text, screen.second_text) if named]
    recipe = recipes.for_texts(
        texts, flags | {"word": screen["word"]}, found.settings, found.control
    )
    script.commands += recipe.commands
    script.remark(*recipe.remarks)


VIEWS = {
    "models": (listings.models, models),
    "corpora": (listings.corpora, corpora),
    "periods": (listings.periods, periods),
}
