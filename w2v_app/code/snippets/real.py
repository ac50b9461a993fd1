"""This vs real."""

from w2v_app import named_questions, named_vectors
from w2v_app.code import openings
from w2v_app.code.listings import questions as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Code, Script
from w2v_app.recipes import Recipe, VectorFile, query_command
from w2v_app.sources.questions import BUILT_IN, own_set
from w2v_app.sources.vectors import REFERENCE
from w2v_app.views.real.lineup_runs import Entry
from w2v_app.views.real.sense_vectors import in_context
from w2v_app.views.real.sense_vectors import senses as two_senses
from w2v_app.views.real.size_counts import size_of
from w2v_core.errors import InputError
from w2v_core.io.vectors.load import Opened
from w2v_core.io.word_lists import english_stop_words
from w2v_core.model import Model
from w2v_core.vectors import Vectors


def ladder(script: Script, screen: Screen) -> None:
    """The rungs' figures are recorded. Only a rung that the visitor tried is a run."""
    if model := screen.trained:
        openings.model(script, screen)
        script.assign("questions", named_questions, own_set(model) or BUILT_IN)
        script.add("""
            score = w2v.score_analogies(model.vectors, questions)
            print("right:", score.accuracy, "asked:", score.asked)
        """)


def sizes(script: Script, screen: Screen) -> None:
    if screen.used:
        openings.vectors(script, screen)
        if screen.used.model and not screen.trained:
            openings.opened_model(script, screen.used)
        script.add(
            """
            size = size_of(vectors, $model)
            print("words:", size.words)
            print("dimensions:", size.dim)
            print("parameters:", size.parameters)
            """,
            size_of,
            model=Code("model") if screen.used.model else None,
        )


def question(script: Script, screen: Screen) -> None:
    """The sidebar's model and the reference vectors, where they know the words."""
    expression, asked = screen.get("sum", ""), []
    mine = [each for each in screen.every(Model) if each.settings == screen.settings][-1:]
    for model in mine:
        if (
            screen.text
            and model.source.fingerprint == screen.text.fingerprint
            and _answers(model.vectors, expression)
        ):
            openings.corpus(script, screen.text)
            file = openings.training(script, screen, model)
            script.commands.append(query_command("analogy", file, expression, 6))
            asked.append(Code("model.vectors"))
    for opened in screen.every(Opened):
        if opened.name == REFERENCE and _answers(opened.vectors, expression):
            script.assign("reference", named_vectors, REFERENCE)
            file = VectorFile(REFERENCE, Recipe())
            script.commands.append(query_command("analogy", file, expression, 6))
            asked.append(Code("reference"))
    if asked:
        script.add(
            """
            for vectors in $asked:
                for answer in w2v.solve_analogy(vectors, $sum, 6).answers:
                    print(answer.word, answer.score)
            """,
            asked=asked,
            sum=expression,
        )


def lineup(script: Script, screen: Screen) -> None:
    entries: list[Entry] = screen.find(list) or []
    word = screen.get("word", "")
    able = [each for each in entries if each.vectors and openings.has_direction(each.vectors, word)]
    if not able:
        return
    openings.corpus(script, screen.text)
    for entry in able:
        script.options(entry.settings.name, entry.settings)
    script.add(
        """
        models = [w2v.train(corpus, settings) for settings in $lineup]
        for model in models:
            print(f"{model.settings.title}:", *dict(model.vectors.neighbors($word, 8)))
        """,
        lineup=[Code(entry.settings.name) for entry in able],
        word=word,
    )
    if name := screen.get("scored_on"):
        script.assign("questions", named_questions, name)
        script.add("""
            for model in models:
                score = w2v.score_analogies(model.vectors, questions)
                print(f"{model.settings.title}, right:", score.accuracy)
        """)


def senses(script: Script, screen: Screen) -> None:
    words = [screen.get(name) for name in ("term", "cue_1", "cue_2")]
    if all(words):
        openings.vectors(script, screen)
        script.commands.clear()
        script.assign("found", two_senses, Code("vectors"), *words)
        script.add('print("to the cues:", *found.to_cues, "between them:", found.between_cues)')
        script.listed("sentences", screen["sentences"])
        script.add(
            """
            for words in sentences:
                vector, attention = in_context(vectors, found.word, words, english_stop_words())
                for word, share in attention[:6]:
                    print("attention:", word, share)
            """,
            in_context,
            english_stop_words,
        )


def _answers(vectors: Vectors, expression: str) -> bool:
    try:
        return bool(vectors.analogy(expression, 1))
    except InputError:
        return False


VIEWS = {
    "ladder": (listings.ladder, ladder),
    "sizes": (listings.sizes, sizes),
    "question": (listings.question, question),
    "models": (listings.lineup, lineup),
    "senses": (listings.senses, senses),
}
