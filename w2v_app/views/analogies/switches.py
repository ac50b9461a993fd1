"""The page's switches, which hold from view to view, and what they add to a script.

The rule says how words are ranked: 3CosAdd, 3CosMul (Levy and Goldberg, 2014, "Linguistic
Regularities in Sparse and Explicit Word Representations"), or a baseline. The checkpoint, `when`,
says which vectors are ranked: the trained ones, or their random initialization.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from w2v_app.code import Code, Listed, Listing, Script
from w2v_app.jobs.task import Task, is_public, publish
from w2v_app.recipes import VectorFile
from w2v_app.session import frame, link
from w2v_app.sources.vectors import REFERENCE, available_vectors
from w2v_app.widgets import controls, downloads, preambles, slow
from w2v_app.widgets.vectors import InUse
from w2v_app.wording import plain
from w2v_core import SVD, Model, Vectors
from w2v_core.evaluate.analogy import score_words
from w2v_core.evaluate.scoring import WAYS
from w2v_core.models.replay import initial_vectors

RULES = {name: way.title for name, way in WAYS.items()} | {
    "add": f"Add ({WAYS['add'].title})",
    "mul": f"Multiply ({WAYS['mul'].title})",
}
RULE_MEANINGS = {
    "add": "The usual rule: the word nearest to the sum, its inputs left out.",
    "mul": "Multiplies the similarities instead of adding them, so none drowns the others.",
    "inputs": "The usual rule, but an input may win, and often does.",
    "nearest": "No arithmetic: just the word nearest to the starting word.",
}
CHECKPOINTS = {"after": "After training", "before": "Before training"}
SCORE_WORDS = Listed(score_words, "Score every word by the chosen rule.")


def choose_rule() -> str:
    """Draw the menu, and return the rule's name in WAYS."""
    meanings = "\n".join(f"- **{RULES[rule]}.** {text}" for rule, text in RULE_MEANINGS.items())
    return controls.choice("method", "Rule", RULES, help=meanings)


def choose_checkpoint(used: InUse) -> tuple[str, Vectors]:
    """Draw the switch, and in the sidebar the downloads of the chosen vectors."""
    when = "after"
    if has_random_start(used.model):
        when = controls.tabs("when", "When", CHECKPOINTS)
    elif st.query_params.get("when") == "before":
        frame.note("These vectors keep no record of a random start, so they are shown as they are.")
    if when == "before" and used.model and used.model.start:
        name = plain(used.model.start.name)
        frame.note(f"Before training, these vectors were not random: they came from **{name}**.")
    vectors = untrained(used) if when == "before" else used.vectors
    with frame.current().settings:
        if when == "before":
            downloads.vectors_menu(vectors, f"{used.saved_as} before training")
        else:
            downloads.vectors_menu(vectors, used.saved_as, used.model)
    return when, vectors


def offer_reference() -> None:
    """A button that switches to the reference vectors, and keeps the question."""
    if REFERENCE in available_vectors() and st.query_params.get("vectors") != REFERENCE:
        link.button("Ask real vectors, trained on Wikipedia", vectors=REFERENCE, when=None)


def has_random_start(model: Model | None) -> bool:
    """A vector file records no seed, and SVD computes its vectors outright."""
    return model is not None and not isinstance(model.settings, SVD)


def untrained(used: InUse) -> Vectors:
    """The model's random initialization, drawn again from its seed, or the start that it kept."""
    model = used.model
    assert model

    def run(_: object) -> Vectors:
        start = initial_vectors(model)
        return publish(start) if is_public(model) else start

    numbers = sum(table.size for name, table in model.tables.items() if name != "frames")
    spelling = len(model.vectors) * 4e-5 * ("buckets" in model.tables)  # fastText's n-grams
    seconds, memory = numbers * 2e-8 + spelling, numbers * 12
    return slow.need(Task("Recall the start", (model,), None, run, seconds, memory=memory))


def checkpoint_listing(when: str) -> Listing:
    start = Listed(initial_vectors, "Recall the start; a random one is drawn again from the seed.")
    return [start] if when == "before" else []


def write_checkpoint(script: Script, used: InUse, when: str) -> VectorFile | None:
    """Give the script `vectors`. `w2v` makes no file of those before training."""
    if when == "after":
        return preambles.vectors(script, used)
    preambles.model_in_python(script, used if used.trained_here else replace(used, corpus=None))
    script.add("vectors = initial_vectors(model)", initial_vectors)
    return None


def rule_flags(rule: str) -> dict[str, Any]:
    """Where a rule differs from 3CosAdd, by the names of keywords and flags."""
    usual, given = WAYS["add"]._asdict(), WAYS[rule]._asdict()
    return {name: given[name] for name in ("method", "allow_inputs") if given[name] != usual[name]}


def query_arguments(script: Script, expression: str, rule: str) -> Code:
    """A sum and its rule, as the last arguments of a call."""
    keywords = (f"{name}={script.literal(value)}" for name, value in rule_flags(rule).items())
    return Code(", ".join([script.literal(as_typed(expression)), *keywords]))


def as_typed(expression: str) -> str:
    """The sum with the minus sign that is on a keyboard."""
    return expression.replace(" − ", " - ")
