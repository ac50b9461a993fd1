"""An association's tables and methods paragraph, for the command line and the app."""

from collections.abc import Sequence
from typing import Any

from w2v_core.associations.groups import ByGroup, InGroup
from w2v_core.associations.places import MOST_EXACT as MOST_PAIRS
from w2v_core.associations.places import Placement
from w2v_core.associations.weat import LISTS, MOST_EXACT, Association, ListedWord
from w2v_core.errors import counted
from w2v_core.methods import model_sentences, with_references

Columns = dict[str, list[Any]]

TEST = ("effect", "low", "high", "p", "p_two_sided", "exact", "smallest_p")
WORDS = ListedWord._fields
GROUPS = (*InGroup._fields, "p")
WEAT_CAPTION = (
    "A word's association is how much nearer it is to a than to b. The effect d is the gap between "
    "the lists x and y, in standard deviations. p is how often dealing these words into two lists "
    "at random gives as large a gap."
)
PLACES_CAPTION = (
    "A word's place is its cosine with the step from one end to the other. The gray area holds 9 "
    "in 10 common words. p asks whether the pairs agree on a word's side."
)


def places_by_group(found: Placement) -> Columns:
    table: Columns = {name: [] for name in ("word", *GROUPS)}
    for place in found.words:
        if place.by_group:
            table["word"] += [place.word] * len(place.by_group.groups)
            for name, cells in place.by_group.to_columns().items():
                table[name] += cells
    return table


def filled(table: Columns) -> Columns:
    """Without the columns that say nothing, such as counts where the vectors have none."""
    return {
        name: cells
        for name, cells in table.items()
        if any(cell is not None and cell is not False for cell in cells)
    }


def summary(found: Association | Placement) -> dict[str, Any]:
    """Everything, as plain values for JSON."""
    if isinstance(found, Association):
        own = {name: getattr(found, name) for name in TEST}
        own["words"] = [word._asdict() for word in found.words]
        own["by_group"] = _grouped(found.by_group)
    else:
        words = [word._asdict() | {"by_group": _grouped(word.by_group)} for word in found.words]
        own = {"words": words, "pairs": found.axis.pairs, "agreement": found.axis.agreement}
        own["smallest_p"] = found.smallest_p
    text: dict[str, Any] = {"runs": len(found.evidence.runs), "resampled": found.evidence.resampled}
    text["methods"] = methods(found)
    return own | text | {"missing": found.missing, "verdict": found.verdict, "notes": found.notes}


def _grouped(grouped: ByGroup | None) -> dict[str, Any] | None:
    if grouped is None:
        return None
    groups = [each._asdict() for each in grouped.groups]
    return vars(grouped) | {
        "groups": groups,
        "differs": grouped.differs,
        "verdict": grouped.verdict,
    }


def methods(found: Association | Placement) -> list[str]:
    """A paragraph for a paper, and then its references."""
    evidence, vectors = found.evidence, found.evidence.vectors
    sentences = [f"We first left out {evidence.copies}." * bool(evidence.copies)]
    if model := evidence.model:
        sentences += model_sentences(model)
    else:
        size = f"{counted(len(vectors), 'word')} in {counted(vectors.dim, 'dimension')}"
        sentences.append(f"We used existing vectors of {size}.")
    sentences += (
        _weat_sentences(found) if isinstance(found, Association) else _axis_sentences(found)
    )
    if found.missing:
        sentences.append(f"We left out words with no vector ({', '.join(found.missing)}).")
    if evidence.runs:
        sentences.append(
            f"For 95% intervals we retrained on {len(evidence.runs)} bootstrap resamples "
            f"(Antoniak & Mimno, 2018; Efron, 1979) of the {evidence.resampled}, and took the "
            "estimate plus or minus t times their standard deviation, on the arcsine scale."
        )
    return with_references([*sentences, *_group_sentences(found)])


def _group_sentences(found: Association | Placement) -> list[str]:
    if (sample := found.evidence.sample) is None:
        return []
    results: Sequence[Any] = found.words if isinstance(found, Placement) else [found]
    tests = sum(bool(each.by_group and each.by_group.p is not None) for each in results)
    names = "; ".join(sample.names)
    if not tests:
        return [f"There was too little text to compare the groups ({names})."]
    tested = "a difference" if sample.trend is None else "a linear trend in rank"
    corrected = f", with p corrected for {tests} words (Holm, 1979)" * (tests > 1)
    return [
        f"In each group ({names}) we measured the words by à la carte embeddings of their uses "
        "(Khodak et al., 2018), against a direction from all the text, with jackknife intervals.",
        f"This left out {counted(sample.unplaced, 'document')} in no group."
        * bool(sample.unplaced),
        f"We tested for {tested} by permuting whole units (the {sample.unit}){corrected}.",
    ]


def _weat_sentences(found: Association) -> list[str]:
    x, y, a, b = (", ".join(w.word for w in found.words if w.list == name) for name in LISTS)
    return [
        f"We ran the Word Embedding Association Test (Caliskan et al., 2017) with the targets X "
        f"({x}) and Y ({y}), and the attributes A ({a}) and B ({b}).",
        "The effect size uses the sample standard deviation, and the one-sided p-value is from "
        f"{'all' if found.exact else f'{MOST_EXACT:,} random'} partitions of the targets.",
    ]


def _axis_sentences(found: Placement) -> list[str]:
    pairs = found.axis.pairs
    ways = "all" if len(pairs) <= MOST_PAIRS else "random"
    return [
        f"A word's place is its cosine with a semantic axis (Kozlowski et al., 2019): the mean of "
        f"the normalized differences of {', '.join(map('–'.join, pairs))}.",
        f"Two-sided p-values, uncorrected, are from {ways} reversals of these pairs.",
    ]
