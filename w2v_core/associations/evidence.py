"""What a text adds to its vectors: the same vectors from resamples of it, and its groups.

The interval of a measure θ is a bootstrap's. Whole units are drawn with replacement, the vectors
are trained again, and θ is measured again. With s the runs' standard deviation,

    arcsin(θ) ± t·s       as an angle, since θ is a cosine or a correlation

Fisher's atanh would stretch the ends too far: near ±1 its intervals miss one time in ten.

It is centered on the whole text's θ. Percentiles of the runs would sit too near 0: a resample holds
only two thirds of the text, so its vectors are noisier. Antoniak and Mimno (2018), Evaluating the
Stability of Embedding-based Word Similarities.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from w2v_core.compare.regression import CONFIDENCE
from w2v_core.compare.sides import by_column
from w2v_core.compare.units import Sample, sample_of
from w2v_core.compare.uses import UseSpace
from w2v_core.errors import InputError
from w2v_core.evaluate.bootstrap import Bootstrap, retrain
from w2v_core.model import Model
from w2v_core.models.start import StartingPoint
from w2v_core.models.train import recommended, stand_in_vectors, train_whole
from w2v_core.options import Option
from w2v_core.settings import Settings
from w2v_core.text.columns import Value
from w2v_core.text.copies import Copies
from w2v_core.text.corpus import Corpus
from w2v_core.text.units import column_units
from w2v_core.threads import IMPORTING, OnFraction, part_of
from w2v_core.vectors import Vectors

MODEL = "svd"  # the default: quick enough to train twenty times, and the best on little text
RUNS = Option(
    default=20, label="Runs", help="How many times to retrain, for the interval.", low=0, high=200
)
FEWEST_RUNS = 3
Interval = tuple[float, float] | tuple[None, None]


@dataclass(frozen=True, eq=False)
class Evidence:
    """Vectors and, with their text, what is needed for intervals and for groups."""

    vectors: Vectors
    runs: Sequence[Vectors] = ()  # from resamples; a word that a run lacks is all zeros
    resampled: str | None = None  # what they drew: "20 documents"
    sample: Sample | None = None  # the groups and their units
    space: UseSpace | None = None
    model: Model | None = None  # that gave the vectors, if it is known
    copies: Copies = field(default_factory=Copies)  # that were left out
    notes: list[str] = field(default_factory=list)

    @property
    def seed(self) -> int:
        return self.model.settings.seed if self.model else 0

    def interval(self, value: float, measure: Callable[[Vectors], float], bound: float) -> Interval:
        """For a measure within ±`bound`. It is NaN in a run that lacks its words; most must not."""
        with IMPORTING:
            from scipy.special import stdtrit

        values = np.array([value, *map(measure, self.runs)]) / bound
        center, *runs = np.arcsin(values[~np.isnan(values)].clip(-1, 1))
        if len(runs) < max(FEWEST_RUNS, len(self.runs) / 2):
            return None, None
        reach = stdtrit(len(runs) - 1, (1 + CONFIDENCE) / 2) * np.std(runs, ddof=1)
        angles = np.clip([center - reach, center + reach], -np.pi / 2, np.pi / 2)
        low, high = (bound * np.sin(angles)).tolist()
        return min(low, value), max(high, value)


Source = Corpus | Model | Vectors | Evidence


def gather(
    source: Source,
    needed: Callable[[Vectors], Sequence[str]] | None = None,
    *,
    by: str | None = None,
    breaks: Sequence[Value] = (),
    unit: str | None = None,
    runs: int | None = None,
    settings: Settings | None = None,
    model: Model | None = None,
    on_progress: OnFraction = lambda fraction: None,
) -> Evidence:
    """Do the slow part: train on a corpus with each text once, and again on its resamples.

    `needed` picks from a vocabulary the words to keep of each run; without it, all are kept. It
    is called before any training too, so that a bad list is refused at once.
    """
    if not isinstance(source, Corpus):
        if by or len(breaks) or unit or runs or settings or model:
            raise InputError(
                "Groups, units, runs and settings need the text, and these are only its vectors. "
                "Give the corpus in their place."
            )
        if isinstance(source, Evidence):
            return source
        if isinstance(source, Model):
            return Evidence(source.vectors, model=source)
        return Evidence(source)
    if len(breaks) and not by:
        raise InputError("Breaks cut a column into periods. Name the column too, such as year.")
    if 0 < (runs := RUNS.check(RUNS.default if runs is None else runs)) < FEWEST_RUNS:
        raise InputError(f"An interval takes {FEWEST_RUNS} runs or more. With 0 there is none.")
    if model and settings not in (None, model.settings):
        raise InputError("These are not the settings of the model. Give only one of the two.")

    corpus = model.source.require(source) if model else source
    settings = model.settings if model else settings
    sample = None
    if by:
        sample = sample_of(by_column(corpus, by, breaks), unit, settings.seed if settings else 0)
        unit = unit or (sample.unit if sample.unit in column_units(corpus) else None)
    bootstrap = Bootstrap.of(corpus, unit)
    settings = settings or recommended(bootstrap.corpus, MODEL)
    first = 1 / (runs + 1)  # of the time
    if model is None or bootstrap.copies:
        if needed and model is None:
            needed(stand_in_vectors(bootstrap.corpus, settings))
        start, report = model and StartingPoint.kept_in(model), part_of(on_progress, 0, first)
        model = train_whole(bootstrap.corpus, settings, report, start_from=start)
    vectors = model.vectors
    words = list(dict.fromkeys(needed(vectors))) if needed else vectors.words
    rows = [vectors.index[word] for word in words]

    def keep(run: Vectors) -> Vectors:
        return Vectors(words, run.matrix[rows])

    kept = retrain(bootstrap, model, runs, keep, part_of(on_progress, first, 1))[0] if runs else []
    notes = [bootstrap.copies.note, *(sample.notes if sample else ())]
    if runs:
        notes += bootstrap.units.notes
    if runs and bootstrap.units.too_few:
        notes.append(f"The interval is only a rough guide, since it rests on {bootstrap.units}.")
    sample = sample and sample.with_phrases(settings)
    return Evidence(
        vectors,
        kept,
        str(bootstrap.units) if runs else None,
        sample,
        UseSpace(sample.corpus, vectors) if sample else None,
        model,
        bootstrap.copies,
        list(dict.fromkeys(filter(None, notes))),
    )
