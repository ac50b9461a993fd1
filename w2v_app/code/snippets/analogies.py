"""Analogies."""

from collections import Counter
from typing import Any

from w2v_app import links, named_questions
from w2v_app.code import openings
from w2v_app.code.listings import questions as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Code, Script
from w2v_app.recipes import VectorFile, command, query_command
from w2v_app.sources.questions import QuestionSet
from w2v_app.views.analogies.reseeding import SeedRuns, answers_of, train_seeds
from w2v_core.evaluate.scoring import WAYS, is_telling
from w2v_core.io.questions.read import read_questions
from w2v_core.models.replay import initial_vectors


def one_sum(script: Script, screen: Screen) -> None:
    expression = _typed(screen)
    if file := _vectors(script, screen):
        script.commands.append(query_command("analogy", file, expression, **_rule(screen)))
    script.add(
        """
        found = w2v.solve_analogy(vectors, $sum$rule)
        for answer in found.answers:
            print(answer.word, answer.score)
        """,
        sum=expression,
        rule=_keywords(script, screen),
    )


def seeds(script: Script, screen: Screen) -> None:
    runs = screen.find(SeedRuns)
    if runs is None or screen.trained is None:
        return
    openings.corpus(script, screen.text)
    script.options("settings", screen.trained.settings)
    script.add(
        """
        runs = train_seeds(corpus, settings, $n)  # seeds 0 to $last
        for word, count in Counter(answers_of(runs.after, $sum$rule)).most_common(3):
            print(word, count)
        """,
        train_seeds,
        answers_of,
        Counter,
        n=len(runs.after),
        last=len(runs.after) - 1,
        sum=_typed(screen),
        rule=_keywords(script, screen),
    )


def score(script: Script, screen: Screen) -> None:
    file, name = _vectors(script, screen), screen["questions"]
    if links.is_own(name):
        name = screen.one(QuestionSet).file
        script.assign("questions", read_questions, name)
        script.remark(f"Run this beside {name}.")
    else:
        script.assign("questions", named_questions, name)
    script.add("card = w2v.score_every_way(vectors, questions, top=$top)", top=screen["top"])
    if is_telling(screen.one(dict)["add"]):
        script.add(
            """
            print("right:", card[$way].right, "of:", card[$way].asked)
            for way, score in card.items():
                print(f"{way}:", score.accuracy)
            """,
            way=screen["method"],
        )
        section = screen.get("section")
        script.add(
            """
            for failure in card[$way]$relation.failures[:5]:
                print(*failure.question[1:], "answered:", failure.predicted)
            """,
            way=screen["method"],
            relation=Code(f".sections[{script.literal(section)}]" if section else ""),
        )
    else:
        script.add('print("asked:", card["add"].asked, "of:", card["add"].total)')
    if file:
        flags = {"first": file.first, "analogies": name, "top": screen["top"], **_rule(screen)}
        script.commands.append(command("evaluate", [file.path], flags))


def _vectors(script: Script, screen: Screen) -> VectorFile | None:
    """Give the script the `vectors` on screen. `w2v` has no file of those before training."""
    if screen.get("when") != "before":
        return openings.vectors(script, screen)
    if screen.trained:
        openings.model(script, screen)
    else:
        openings.opened_model(script, screen.in_use)
    script.add("vectors = initial_vectors(model)", initial_vectors)
    script.commands.clear()
    return None


def _rule(screen: Screen) -> dict[str, Any]:
    """Where the rule on screen differs from the usual one, by the names of keywords and flags."""
    way, usual = WAYS[screen["method"]], WAYS["add"]
    names = ("method", "allow_inputs")
    return {
        name: getattr(way, name) for name in names if getattr(way, name) != getattr(usual, name)
    }


def _keywords(script: Script, screen: Screen) -> Code:
    """The same, as the end of a call."""
    return Code("".join(f", {name}={script.literal(v)}" for name, v in _rule(screen).items()))


def _typed(screen: Screen) -> str:
    """The sum with the minus sign that is on a keyboard."""
    return screen["expression"].replace(" − ", " - ")


VIEWS = {
    "sum": (listings.one_sum, one_sum),
    "seeds": (listings.seeds, seeds),
    "score": (listings.score, score),
}
