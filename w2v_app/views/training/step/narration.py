"""One step told in words, with its own numbers."""

from dataclasses import dataclass
from functools import cached_property

from w2v_app.charts import style
from w2v_app.views.training.step.charts import Cast
from w2v_app.views.training.step.effect import Effect
from w2v_app.widgets.prose import INK, word, words
from w2v_app.wording import number, plain
from w2v_core.models.objectives.softmax import FullSoftmax
from w2v_core.models.sgd import Example
from w2v_core.models.word2vec import CBOW, Predictive

BEYOND_WINDOW = 4  # words of the sentence shown on each side
MOST_TERMS = 6


@dataclass(frozen=True)
class Telling:
    """Markdown about one guess of a run."""

    example: Example
    effect: Effect
    settings: Predictive
    vocabulary: tuple[str, ...]

    @cached_property
    def cast(self) -> Cast:
        inputs = [self.vocabulary[row] for row in self.example.inputs]
        if of_words := self.settings.objective.rows_are_words:
            rows = [self.vocabulary[row] for row in self.example.rows.tolist()]
        else:
            rows = [f"branch {n + 1}" for n in range(len(self.example.rows))]
        if isinstance(self.settings, CBOW):
            return Cast(inputs, rows, style.CONTEXT, style.CENTER, of_words)
        return Cast(inputs, rows, rows_are_words=of_words)

    def sentence(self) -> str:
        """The words around the center, with those in play marked."""
        example, cbow = self.example, isinstance(self.settings, CBOW)
        inks = dict.fromkeys(
            example.contexts if cbow else [example.contexts[example.turn]], "green"
        )
        inks[example.center] = "blue"
        first = max(0, min(example.center, *example.contexts) - BEYOND_WINDOW)
        last = min(len(example.words), max(example.center, *example.contexts) + BEYOND_WINDOW + 1)
        shown = ["…"] * (first > 0)
        for place in range(first, last):
            text, ink = plain(self.vocabulary[example.words[place]]), inks.get(place)
            shown.append(f":{ink}-background[:{ink}[**{text}**]]" if ink else f":gray[{text}]")
        return " ".join(shown + ["…"] * (last < len(example.words)))

    def stages(self) -> list[str]:
        """Pick, guess, compare, move."""
        return [self._pick(), self._guess(), self._compare(), self._move()]

    def loss(self) -> str:
        """LaTeX: the loss's formula, and then with this step's numbers in it."""
        step, objective = self.effect.before, self.settings.objective
        terms = objective.written_terms(step.scores, step.labels)
        filled = "".join(terms[:MOST_TERMS]) + r"-\dots" * (len(terms) > MOST_TERMS)
        lines = (rf"\text{{loss}}={objective.formula}", rf"\qquad={filled}={step.loss:.3f}")
        return "\n\n".join(f"${line}$" for line in lines)

    @property
    def _hidden(self) -> str:
        cast = self.cast
        return word(cast.inputs[0], cast.input_color) if len(cast.inputs) == 1 else "**h**"

    @property
    def _real(self) -> str:
        return word(self.vocabulary[self.example.target], self.cast.right_color)

    def _pick(self) -> str:
        cast = self.cast
        if not isinstance(self.settings, CBOW):
            text = f"The center word {self._hidden} must guess its neighbor {self._real}. "
        elif len(cast.inputs) == 1:
            text = f"The context is only {self._hidden}. It must guess the center, {self._real}. "
        else:
            text = (
                f"The vectors of the context, {words(cast.inputs, cast.input_color)}, are averaged "
                f"into one, **h**. It must guess the center word, {self._real}. "
            )
        labels = self.example.labels
        wrong = (name for name, label in zip(cast.rows, labels, strict=True) if not label)
        text += self.settings.objective.describe(labels, words(wrong, style.NEGATIVE))
        return f"**Pick.** {text}"

    def _guess(self) -> str:
        step, place = self.effect.before, self._featured
        score = number(step.scores[place])
        text = f"**Guess.** The dot product of {self._hidden} and {self._real} is {score}. "
        if step.probabilities is None:
            return text
        chance = number(step.probabilities[place])
        if not self.cast.rows_are_words:
            return (
                f"**Guess.** Each branch has a vector. The dot product of {self._hidden} with the "
                f"first is {score}, and σ({score}) = **{chance}** is the chance of turning left."
            )
        if step.objective is FullSoftmax:
            return text + f"Its share of e^score among all words is a probability of **{chance}**."
        return text + f"So the chance that they are a real pair is σ({score}) = **{chance}**."

    def _compare(self) -> str:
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
        if self.cast.rows_are_words and len(step.rows) > 1:
            text += " A wrong answer should get 0, so its g is below zero."
        return text

    def _move(self) -> str:
        before, after = self.effect.before, self.effect.after
        tree = not self.cast.rows_are_words
        toward = "each left turn's branch" if tree else self._real
        away = "each right turn's" if tree else "each wrong answer"
        pull = f":{INK[self.cast.right_color]}[**pull**]"
        text = f"The {pull} moves {self._hidden} in the direction of {toward}, "
        text += "by g × that vector. "
        if len(before.rows) > 1 or tree:
            text += f"The :orange[**push**] moves it against the direction of {away}. "
        text += f"Those vectors move too, by g × {self._hidden}. "
        if len(before.inputs) > 1:
            text += "Every context word makes the whole of h's move. "
        if not before.row_vectors.any():
            text += "Output vectors start at zero, so this time only they move. "
        digits = 3 if abs(after.loss - before.loss) > 0.002 else 6
        verb = "falls" if after.loss < before.loss else "goes"
        return (
            f"**Move.** {text}The *loss*, or how wrong this guess is, {verb} from "
            f"**{before.loss:.{digits}f}** to **{after.loss:.{digits}f}**."
        )

    @property
    def _featured(self) -> int:
        """The row whose numbers the text follows: the real word's, or the first branch's."""
        return int(self.example.labels.argmax()) if self.cast.rows_are_words else 0
