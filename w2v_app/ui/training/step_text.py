"""One step told in words, with its own numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_app.charts import style
from w2v_app.charts.step import Cast
from w2v_app.ui.prose import INK, word, words
from w2v_app.wording import number, plain
from w2v_core.analysis.effect import Effect
from w2v_core.training.pairs import Guess
from w2v_core.training.settings import CBOW, Predictive

BEYOND_WINDOW = 4  # words of the sentence shown on each side
MOST_TERMS = 6
FORMULAS = {
    "negative": r"-\ln\sigma(h\cdot u_{\text{real}})-\sum_{\text{negatives}}\ln\sigma(-h\cdot u)",
    "hierarchical": r"-\sum_{\text{left}}\ln\sigma(h\cdot u)"
    r"-\sum_{\text{right}}\ln\sigma(-h\cdot u)",
    "softmax": r"-\ln\dfrac{e^{h\cdot u_{\text{real}}}}{\sum_{\text{all words}}e^{h\cdot u}}",
}


@dataclass(frozen=True)
class Telling:
    """Markdown about one guess of a run."""

    guess: Guess
    effect: Effect
    settings: Predictive
    vocabulary: tuple[str, ...]

    @cached_property
    def cast(self) -> Cast:
        inputs = [self.vocabulary[row] for row in self.guess.inputs]
        if of_words := self.settings.loss != "hierarchical":
            rows = [self.vocabulary[row] for row in self.guess.rows.tolist()]
        else:
            rows = [f"branch {n + 1}" for n in range(len(self.guess.rows))]
        if isinstance(self.settings, CBOW):
            return Cast(inputs, rows, style.CONTEXT, style.CENTER, of_words)
        return Cast(inputs, rows, rows_are_words=of_words)

    def sentence(self) -> str:
        """The words around the center, with those in play marked."""
        guess, cbow = self.guess, isinstance(self.settings, CBOW)
        inks = dict.fromkeys(guess.contexts if cbow else [guess.contexts[guess.turn]], "green")
        inks[guess.center] = "blue"
        first = max(0, min(guess.center, *guess.contexts) - BEYOND_WINDOW)
        last = min(len(guess.words), max(guess.center, *guess.contexts) + BEYOND_WINDOW + 1)
        shown = ["…"] * (first > 0)
        for place in range(first, last):
            text, ink = plain(self.vocabulary[guess.words[place]]), inks.get(place)
            shown.append(f":{ink}-background[:{ink}[**{text}**]]" if ink else f":gray[{text}]")
        return " ".join(shown + ["…"] * (last < len(guess.words)))

    def stages(self) -> list[str]:
        """Pick, guess, compare, move."""
        return [self._pick(), self._guess(), self._compare(), self._move()]

    def loss(self) -> str:
        """LaTeX: the loss's formula, and then with this step's numbers in it."""
        step, loss = self.effect.before, self.settings.loss
        if loss == "softmax":
            filled = rf"-\ln {step.probabilities[step.labels.argmax()]:.3g}"
        else:
            signed = np.where(step.labels == 1, step.scores, -step.scores)
            filled = "".join(rf"-\ln\sigma({score:z.3f})" for score in signed[:MOST_TERMS])
            filled += r"-\dots" * (len(signed) > MOST_TERMS)
        lines = (rf"\text{{loss}}={FORMULAS[loss]}", rf"\qquad={filled}={step.loss:.3f}")
        return "\n\n".join(f"${line}$" for line in lines)

    @property
    def _hidden(self) -> str:
        cast = self.cast
        return word(cast.inputs[0], cast.input_color) if len(cast.inputs) == 1 else "**h**"

    @property
    def _real(self) -> str:
        return word(self.vocabulary[self.guess.target], self.cast.right_color)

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
        if self.settings.loss == "softmax":
            text += f"All {len(cast.rows):,} words compete."
        elif self.settings.loss == "hierarchical":
            turns = ", ".join("left" if label else "right" for label in self.guess.labels)
            text += f"The way to it down a tree of all words is: {turns}."
        elif len(cast.rows) > 1:
            drawn = words(cast.rows[1:], style.NEGATIVE)
            text += f"Drawn at random as wrong answers, or *negatives*: {drawn}."
        else:
            text += "With k = 0 there is no wrong answer to push away."
        return f"**Pick.** {text}"

    def _guess(self) -> str:
        step, place = self.effect.before, self._featured
        score, chance = number(step.scores[place]), number(step.probabilities[place])
        if self.settings.loss == "hierarchical":
            return (
                f"**Guess.** Each branch has a vector. The dot product of {self._hidden} with the "
                f"first is {score}, and σ({score}) = **{chance}** is the chance of turning left."
            )
        text = f"**Guess.** The dot product of {self._hidden} and {self._real} is {score}. "
        if self.settings.loss == "softmax":
            return text + f"Its share of e^score among all words is a probability of **{chance}**."
        return text + f"So the chance that they are a real pair is σ({score}) = **{chance}**."

    def _compare(self) -> str:
        step, place = self.effect.before, self._featured
        label = int(step.labels[place])
        text = (
            f"**Compare.** It should have been {label}. The error times the learning rate is the "
            f"size of the move: g = ({label} − {number(step.probabilities[place])}) × "
            f"{step.learning_rate:.3g} = **{number(step.g[place])}**."
        )
        if self.settings.loss != "hierarchical" and len(step.rows) > 1:
            text += " A wrong answer should get 0, so its g is below zero."
        return text

    def _move(self) -> str:
        before, after = self.effect.before, self.effect.after
        tree = self.settings.loss == "hierarchical"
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
        return self.guess.target if self.settings.loss == "softmax" else 0
