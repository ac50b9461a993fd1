"""Training, and the picture on Home."""

from dataclasses import replace

from w2v_app.charts.timeline import timeline, vectors_at
from w2v_app.code import openings
from w2v_app.code.listings import training as listings
from w2v_app.code.screen import Screen
from w2v_app.code.script import Code, Script
from w2v_app.recipes import query_command
from w2v_app.views.training.bridge import counts_as_trained, pmi_fit
from w2v_app.views.training.cost import rows_per_example
from w2v_app.views.training.fasttext import pieces
from w2v_app.views.training.glove import glove_fit, probability_ratios
from w2v_app.views.training.homework import parse_vectors, typed_step
from w2v_app.views.training.playback import rows_to_follow
from w2v_app.views.training.svd import with_power
from w2v_app.views.training.tables import count_company
from w2v_core.model import Model
from w2v_core.models.glove import glove_counts
from w2v_core.models.replay import Moment
from w2v_core.models.step import analytic_gradients, numerical_gradients


def step(script: Script, screen: Screen) -> None:
    openings.model(script, screen)
    script.commands.clear()  # `w2v` has no way to show one step
    script.add(
        "step = w2v.Replay(corpus, model).moment($epoch, $step).step  # both count from 0",
        epoch=screen.get("epoch", 1) - 1,
        step=screen.get("step", 1) - 1,
    )
    if getattr(screen.one(Model).settings, "loss", "") == "softmax":
        script.add("""
            at = step.labels.argmax()  # the real word
            print("h·u:", step.scores[at], "p:", step.probabilities[at], "g:", step.g[at])
        """)
    elif screen.one(Moment).step.probabilities is not None:
        script.add("""
            for score, p, g in zip(step.scores, step.probabilities, step.g):
                print("h·u:", score, "σ:", p, "g:", g)
        """)
    script.add('print("loss:", step.loss)')


def epochs(script: Script, screen: Screen) -> None:
    file, model, word = openings.model(script, screen), screen.one(Model), screen.get("word", "")
    if len(model.history.loss) > 1:
        script.add('print("first loss:", model.history.loss[0], "last:", model.history.loss[-1])')
    if (epoch := screen.get("neighbors_at")) is not None:
        script.assign("then", vectors_at, Code("model"), epoch)
        openings.print_neighbors(script, word, of="then")
    elif openings.has_direction(model.vectors, word):
        openings.print_neighbors(script, word, of="model.vectors")
        script.commands.append(query_command("neighbors", file, word))


def fasttext(script: Script, screen: Screen) -> None:
    file, word = openings.model(script, screen), screen.get("spelling", "")
    if openings.has_direction(screen.one(Model).vectors, word):
        script.add(
            """
            for piece in pieces(model, $word):
                if piece.bucket is not None:
                    print(piece.text, "percent:", round(100 * piece.share, 1))
            """,
            pieces,
            word=word,
        )
        openings.print_neighbors(script, word, of="model.vectors")
        script.commands.append(query_command("neighbors", file, word))


def glove(script: Script, screen: Screen) -> None:
    _fit(script, screen, glove_counts, glove_fit)
    if asked := screen.get("ratios_of"):
        script.add(
            """
            for ratio in probability_ratios(model, counts, $a, $b, also=$also):
                print(ratio.context, ratio.counted, ratio.learned)
            """,
            probability_ratios,
            **dict(zip(("a", "b", "also"), asked, strict=True)),
        )


def bridge(script: Script, screen: Screen) -> None:
    _fit(script, screen, counts_as_trained, pmi_fit)


def svd(script: Script, screen: Screen) -> None:
    openings.model(script, screen)
    if openings.has_direction(screen.one(Model).vectors, screen["word"]):
        script.add(
            """
            for power in (0, 0.5, 1):
                for word, cosine in with_power(model, power).neighbors($word, 3):
                    print(f"p = {power}:", word, cosine)
            """,
            with_power,
            word=screen["word"],
        )


def negatives(script: Script, screen: Screen) -> None:
    without, pushed = _both(script, screen)
    script.add(
        """
        for k, moment in zip((0, $k), $moments):
            model = w2v.train(corpus, replace(settings, negatives=k))
            run = timeline(model, rows_to_follow(model))
            print(f"k = {k}:", run.mean_cosine(moment), "final loss:", run.loss[-1])
        """,
        replace,
        timeline,
        rows_to_follow,
        moments=screen["moments"],
        k=getattr(pushed.settings, "negatives", 0),
    )
    for name, model in {"without": without, "with": pushed}.items():
        openings.train_command(script, screen, model, f"{name}.w2v")


def tables(script: Script, screen: Screen) -> None:
    one, two = _both(script, screen)
    vectors = "model.vectors"
    if (epoch := screen.get("cosines_at")) is not None:
        vectors = f"{script.name(vectors_at)}(model, {script.literal(epoch)})"
    script.add(
        """
        company = count_company(w2v.make_stream(corpus, settings), settings.window)
        for tied in (True, False):
            model = w2v.train(corpus, replace(settings, tied=tied))
            vectors = $vectors
            row = vectors.row($word)
            for other in [*company.beside(row), *company.alike(row)]:
                word = vectors.words[other]
                print(f"tied={tied}:", word, vectors.similarity($word, word))
        """,
        replace,
        count_company,
        vectors=Code(vectors),
        word=screen["word"],
    )
    for name, model in {"one-table": one, "two-tables": two}.items():
        openings.train_command(script, screen, model, f"{name}.w2v")


def cost(script: Script, screen: Screen) -> None:
    openings.corpus(script, screen.text)
    script.options("settings", screen.sidebar)
    script.add(
        """
        counts = w2v.make_stream(corpus, settings).vocabulary.counts
        for loss, rows in rows_per_example(counts, settings.negatives).items():
            print(f"{loss}:", rows)
        """,
        rows_per_example,
    )


def homework(script: Script, screen: Screen) -> None:
    for name in ("inputs", "right", "wrong"):
        script.listed(name, parse_vectors(screen[name], name))
    script.add(
        """
        step = typed_step(inputs, right, wrong, $rate, $loss)
        print("loss:", step.loss)
        print("analytic:", *analytic_gradients(step).inputs[0])
        print("numerical:", *numerical_gradients(step).inputs[0])
        """,
        typed_step,
        analytic_gradients,
        numerical_gradients,
        rate=screen["rate"],
        loss=screen["scoring"],
    )


def _fit(script: Script, screen: Screen, count: object, fit: object) -> None:
    openings.model(script, screen)
    script.add(
        """
        counts = $count(w2v.make_stream(corpus, settings), settings)
        fit = $fit(model, counts, least=$least)
        print("correlation:", fit.correlation)
        print("mean miss:", fit.miss)
        print("pairs:", fit.total)
        """,
        count=Code(script.name(count)),
        fit=Code(script.name(fit)),
        least=int(screen.get("seen", 0)),
    )


def _both(script: Script, screen: Screen) -> list[Model]:
    """The two models of a view that trains side by side. The script gets the second's settings."""
    both = screen.every(Model)[:2]
    openings.corpus(script, screen.text)
    script.options("settings", both[1].settings)
    return both


VIEWS = {
    "step": (listings.step, step),
    "epochs": (listings.epochs, epochs),
    "fasttext": (listings.fasttext, fasttext),
    "glove": (listings.glove, glove),
    "svd": (listings.svd, svd),
    "negatives": (listings.negatives, negatives),
    "tables": (listings.tables, tables),
    "cost": (listings.cost, cost),
    "homework": (listings.homework, homework),
    "bridge": (listings.bridge, bridge),
}
