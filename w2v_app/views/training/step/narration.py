"""One step put into words, with its numbers. What differs by loss comes from the `Objective`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from w2v_app.charts import style
from w2v_app.views.training.step.charts import RowLabels
from w2v_app.views.training.step.effect import Effect
from w2v_app.widgets.prose import INK, word, words
from w2v_app.wording import number, plain
from w2v_core import CBOW
from w2v_core.models.objectives.negative import SampledNegatives
from w2v_core.models.sgd import Example
from w2v_core.models.word2vec import Predictive

BEYOND_WINDOW = 4  # words of the sentence shown on each side
MOST_TERMS = 6


@dataclass(frozen=True)
class Narration:
    """Markdown about one training example, and the step taken for it."""

    example: Example
    effect: Effect
    settings: Predictive
    vocabulary: tuple[str, ...]

    @cached_property
    def labels(self) -> RowLabels:
        inputs = [self.vocabulary[row] for row in self.example.inputs]
        objective = self.settings.objective
        if of_words := objective.rows_are_words:
            rows = [self.vocabulary[row] for row in self.example.rows.tolist()]
        else:
            rows = [f"{objective.row_name} {n + 1}" for n in range(len(self.example.rows))]
        if isinstance(self.settings, CBOW):
            return RowLabels(inputs, rows, style.CONTEXT, style.CENTER, of_words)
        return RowLabels(inputs, rows, rows_are_words=of_words)

    def sentence(self) -> str:
        """The words around the center, with those in play marked."""
        example, cbow = self.example, isinstance(self.settings, CBOW)
        inks = dict.fromkeys(
            example.contexts if cbow else [example.contexts[example.index]], "green"
        )
        inks[example.center] = "blue"
        first = max(0, min(example.center, *example.contexts) - BEYOND_WINDOW)
        last = min(len(example.words), max(example.center, *example.contexts) + BEYOND_WINDOW + 1)
        shown = ["…"] * (first > 0)
        for place in range(first, last):
            text, ink = plain(self.vocabulary[example.words[place]]), inks.get(place)
            shown.append(f":{ink}-background[:{ink}[**{text}**]]" if ink else f":gray[{text}]")
        return " ".join(shown + ["…"] * (last < len(example.words)))

    def finding(self) -> str:
        """The step in one sentence."""
        who = self._hidden if len(self.labels.inputs) == 1 else "The mean of the context"
        moves = "the vectors move" if self.effect.before.g.any() else "nothing moves"
        return f"{who} guesses {self._target}, and {moves}. {self._loss_change()}"

    def own_negative(self) -> str:
        """Why a word that guesses is among its own wrong answers, if one is."""
        labels = self.labels
        drawn = compress(labels.rows, self.example.labels == 0)
        own = [each for each in dict.fromkeys(drawn) if each in labels.inputs]
        if not own or not issubclass(self.settings.objective, SampledNegatives):
            return ""
        effect = "It has a vector in each of two tables, and the two are pushed apart."
        if self.settings.tied:
            alone = len(labels.inputs) == 1
            effect = "Pushed from itself, it gets shorter." if alone else "It is pushed from h."
        return (
            f"{word(own[0], style.NEGATIVE)} is its own negative: any word but the real answer "
            f"can be drawn. {effect}"
        )

    def stages(self) -> list[str]:
        """The example, the forward pass, the gradient and the update, a paragraph each."""
        return [self._example(), self._forward(), self._gradient(), self._update()]

    def loss(self) -> str:
        """LaTeX: the loss's formula, and then with this step's numbers in it."""
        step, objective = self.effect.before, self.settings.objective
        terms = objective.written_terms(step.scores, step.labels)
        filled = "".join(terms[:MOST_TERMS]).removeprefix("+")
        if len(terms) > MOST_TERMS:
            filled += terms[MOST_TERMS][0] + r"\dots"  # a term begins with its sign
        lines = (rf"\text{{loss}}={objective.formula}", rf"\qquad={filled}={step.loss:.3f}")
        return "\n\n".join(f"${line}$" for line in lines)

    @property
    def _hidden(self) -> str:
        labels = self.labels
        return word(labels.inputs[0], labels.input_color) if len(labels.inputs) == 1 else "**h**"

    @property
    def _target(self) -> str:
        return word(self.vocabulary[self.example.target], self.labels.positive_color)

    def _example(self) -> str:
        labels = self.labels
        if not isinstance(self.settings, CBOW):
            text = f"The center word {self._hidden} must guess its neighbor {self._target}. "
        elif len(labels.inputs) == 1:
            text = f"The context is only {self._hidden}. It must guess the center, {self._target}. "
        else:
            context = words(labels.inputs, labels.input_color)
            text = (
                f"The vectors of the context, {context}, are averaged into one, **h**. It must "
                f"guess the center word, {self._target}. "
            )
        wrong = words(compress(labels.rows, self.example.labels == 0), style.NEGATIVE)
        text += self.settings.objective.describe(self.example.labels, wrong)
        return f"**Pick.** {text}"

    def _forward(self) -> str:
        step, place = self.effect.before, self._featured
        dot_product = f"The dot product of {self._hidden} and {self._target}"
        if not self.labels.rows_are_words:
            dot_product = (
                f"Each {step.objective.row_name} has a vector. The dot product of {self._hidden} "
                "with the first"
            )
        score = number(step.scores[place])
        if step.probabilities is None:
            return f"**Guess.** {dot_product} is {score}."
        p = number(step.probabilities[place])
        text = step.objective.prediction.format(dot_product=dot_product, score=score, p=p)
        return f"**Guess.** {text}"

    def _gradient(self) -> str:
        step, place = self.effect.before, self._featured
        label = int(step.labels[place])
        if step.probabilities is None:
            return (
                "**Compare.** How fast the loss falls as that rises, times the learning rate, is "
                f"the size of the move: g = **{number(step.g[place])}**."
            )
        text = (
            f"**Compare.** It should have been {label}. The error times the learning rate is the "
            f"size of the move: g = ({label} − {number(step.probabilities[place])}) × "
            f"{step.learning_rate:.3g} = **{number(step.g[place])}**."
        )
        if self.labels.rows_are_words and len(step.rows) > 1:
            text += " A wrong answer should get 0, so its g is below zero."
        return text

    def _update(self) -> str:
        before = self.effect.before
        if not before.g.any():
            return "**Move.** Every g is 0, so nothing moves."
        away, toward = (each.format(target=self._target) for each in before.objective.directions)
        pull = f":{INK[self.labels.positive_color]}[**pull**]"
        text = f"The {pull} moves {self._hidden} in the direction of {toward}, "
        text += "by g × that vector. "
        if len(before.rows) > 1 or not self.labels.rows_are_words:
            text += f"The :orange[**push**] moves it against the direction of {away}. "
        text += f"Those vectors move too, by g × {self._hidden}. "
        if len(before.inputs) > 1:
            text += "Every context word makes the whole of h's move. "
        if not before.row_vectors.any():
            text += "Output vectors start at zero, so this time only they move. "
        return f"**Move.** {text}".strip()

    def _loss_change(self) -> str:
        before, after = self.effect.before, self.effect.after
        digits = 3 if abs(after.loss - before.loss) > 0.002 else 6
        verb = "falls" if after.loss < before.loss else "goes"
        return (
            f"The *loss*, or how wrong this guess is, {verb} from "
            f"**{before.loss:.{digits}f}** to **{after.loss:.{digits}f}**."
        )

    @property
    def _featured(self) -> int:
        """The row whose numbers the text follows: the target's if rows are words, or the first."""
        return int(self.example.labels.argmax()) if self.labels.rows_are_words else 0
