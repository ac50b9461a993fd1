"""The batched step: gather rows, multiply, add. It is a weighted sum of one-pair steps, all worked
out at the same tables.

That sum is where batches go wrong. A common word gets hundreds of updates from one old vector, none
knowing of the others, and overshoots. So each row has a limit on how far a batch may take it.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.training.batches import Batch
from w2v_core.training.network import Network, both_tables
from w2v_core.training.parts import InputPlan, OutputPlan
from w2v_core.training.rows import add_to_rows
from w2v_core.training.settings import Tables


def row_rates(rate: float, loads: np.ndarray, lone_load: float, limit: float) -> np.ndarray:
    """The learning rate of each row: `rate`, or less where rate × load would pass the limit.

    Slowing a row changes how fast it settles, not where. A load that one token alone would bring
    is never slowed: that is word2vec's own step, and its size is the user's choice.
    """
    allowed = max(limit / rate, lone_load)
    return (rate * allowed / np.maximum(loads, allowed)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Update:
    """A batch's moves, worked out but not yet made."""

    input_ids: np.ndarray
    input_moves: np.ndarray
    output_ids: np.ndarray
    output_moves: np.ndarray
    loss: float | None  # summed over the batch, if it was measured

    def apply(self, tables: Tables) -> None:
        input_table, output_table = both_tables(tables)
        add_to_rows(input_table, self.input_ids, self.input_moves)
        add_to_rows(output_table, self.output_ids, self.output_moves)


@dataclass(frozen=True, eq=False)
class BatchedStep:
    network: Network
    inputs: InputPlan
    outputs: OutputPlan

    @classmethod
    def plan(cls, network: Network, batch: Batch, random: np.random.Generator) -> "BatchedStep":
        inputs = network.inputs.plan(batch, random)
        return cls(network, inputs, network.objective.plan(inputs.guesses, random))

    def gather(self, tables: Tables) -> tuple[np.ndarray, np.ndarray]:
        input_table, output_table = both_tables(tables)
        return (
            input_table.take(self.inputs.rows.ids, axis=0),
            output_table.take(self.outputs.rows.ids, axis=0),
        )

    def compute(
        self, gathered: tuple[np.ndarray, np.ndarray], rate: float, room: float, measure: bool
    ) -> Update:
        """`room` is this batch's share of the rows' limits: a half, if two are in flight."""
        input_vectors, output_vectors = gathered
        objective, lone_load = self.network.objective, self.network.inputs.guesses_a_center
        input_rates = row_rates(rate, self.inputs.loads, lone_load, room * objective.input_limit)
        output_rates = row_rates(rate, self.outputs.loads, lone_load, room * objective.output_limit)

        hidden = self.inputs.hidden(input_vectors)
        gradient = self.outputs.gradient(hidden, output_vectors, output_rates)
        return Update(
            input_ids=self.inputs.rows.ids,
            input_moves=self.inputs.moves(gradient.errors, input_rates),
            output_ids=self.outputs.rows.ids,
            output_moves=gradient.moves,
            loss=gradient.loss() if measure else None,
        )
