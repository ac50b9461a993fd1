"""Negative sampling in batches: a group of examples shares its negatives."""

import math

import numpy as np

from w2v_core.models.fast.batches import LARGEST_GROUP, power_of_two_below
from w2v_core.models.fast.rows import Rows, fast_sigmoid, weighted_sums
from w2v_core.models.fast.step import (
    BatchedInputs,
    BatchedObjective,
    BatchGradient,
    Examples,
    OutputPlan,
    RunShape,
)
from w2v_core.models.objectives.base import logistic_loss
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.word2vec import Predictive

# The most that one shared negative may weigh, times the learning rate. It sets the groups' size.
HEAVIEST_NEGATIVE = 3.2
FEWEST_GROUPS = 8  # in a batch, so that a short run, with its small batches, meets enough negatives


class BatchedNegativeSampling(BatchedObjective):
    output_limit = 3.0
    largest_batch = 4096

    def __init__(
        self, settings: Predictive, plain: NegativeSampling, examples_per_center: float
    ) -> None:
        self.n_rows, self.k = plain.n_rows, plain.k
        self.noise, self.cumulative = plain.noise, plain.cumulative
        self.input_limit = 4.5 / (1 + self.k)
        # K: half the negatives that a center would meet one pair at a time. With fewer, the pushes
        # are noisy enough to cost accuracy. Multiples of 8 suit the matrix products.
        wanted = max(self.k, min(self.k * examples_per_center / 2, 64))
        self.n_shared = 8 * math.ceil(wanted / 8)
        self.weight = examples_per_center * self.k / max(self.n_shared, 1)  # from each center
        load = max(self.weight * settings.learning_rate, 1e-9)
        self.largest_group = min(HEAVIEST_NEGATIVE / load, LARGEST_GROUP)

    def safe_rate(self, inputs: BatchedInputs) -> float:
        """No group is smaller than the block of tokens that are paired with each other."""
        lightest = max(self.weight * inputs.paired, 1e-9)
        return min(super().safe_rate(inputs), HEAVIEST_NEGATIVE / lightest)

    def draw_shared(self, n_groups: int, random: np.random.Generator) -> np.ndarray:
        """(groups, K) negatives by stratified sampling, which cuts the variance.

        One comes from each of groups·K equal intervals of [0, 1), and each group spans them.
        """
        n_draws = n_groups * self.n_shared
        points = (np.arange(n_draws) + random.random(n_draws)) / n_draws
        words = self.cumulative[:-1].searchsorted(points, side="right")
        return random.permuted(words.reshape(self.n_shared, n_groups), axis=1).T

    def plan(self, examples: Examples, random: np.random.Generator) -> OutputPlan:
        n_blocks, block = examples.targets.shape
        n_groups = n_blocks // self.blocks_per_group(n_blocks, block)
        return self.plan_with(examples, self.draw_shared(n_groups, random))

    def blocks_per_group(self, n_blocks: int, block: int) -> int:
        """How many of a batch's blocks share their negatives."""
        most = min(self.largest_group / block, n_blocks / FEWEST_GROUPS)
        return math.gcd(n_blocks, power_of_two_below(most))

    def plan_with(self, examples: Examples, negatives: np.ndarray) -> OutputPlan:
        """`negatives` is (groups, K). Sharing them makes their scores one matrix product a group.

        Each of the K stands for k/K negatives of every example in its group. As in word2vec, one
        that is the example's own target is skipped: its score is the target's, so its push is
        canceled in the target's cell.
        """
        n_blocks, block = examples.targets.shape
        n_groups, n_shared = negatives.shape
        n_hidden = n_blocks * block
        share = np.float32(self.k / max(n_shared, 1))
        push_weights = share * examples.totals.reshape(n_groups, 1, -1)
        is_target = examples.targets.reshape(n_groups, 1, -1) == negatives[:, :, None]
        skipped = share * is_target.sum(axis=1, dtype=np.float32).reshape(n_blocks, 1, block)
        rows = Rows(np.concatenate([examples.targets.ravel(), negatives.ravel()]), self.n_rows)
        # Negatives count at their expected load, so that sampling noise slows no row.
        loads = np.bincount(rows.places[:n_hidden], examples.totals, len(rows.ids))
        loads += self.k * examples.totals.sum() * self.noise.take(rows.ids)

        def gradient(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> BatchGradient:
            dim = hidden.shape[1]
            used = vectors.take(rows.places, axis=0)
            targets = used[:n_hidden].reshape(n_blocks, block, dim)
            noise = used[n_hidden:].reshape(n_groups, n_shared, dim)
            blocks, groups = hidden.reshape(targets.shape), hidden.reshape(n_groups, -1, dim)

            real_scores = blocks @ targets.mT  # (n, B, B)
            pull = examples.weights * (1 - fast_sigmoid(real_scores) * (1 - skipped))
            noise_scores = noise @ groups.mT  # (groups, K, centers)
            push = fast_sigmoid(noise_scores)
            push *= -push_weights

            # Once a vector has been read for the last time its place is written over: memory that
            # was just used is the quickest. So `used` ends up holding the updates.
            gradients = weighted_sums(pull, targets).reshape(groups.shape)
            gradients += weighted_sums(push.mT, noise, out=targets.reshape(groups.shape))
            weighted_sums(pull.mT, blocks, out=targets)
            weighted_sums(push, groups, out=noise)
            updates = rows.scatter_add(used, rates)

            def loss() -> float:
                real = logistic_loss(real_scores, 1) - skipped * logistic_loss(real_scores, 0)
                pushed = push_weights * logistic_loss(noise_scores, 0)
                return float((examples.weights * real).sum() + pushed.sum())

            return BatchGradient(gradients.reshape(hidden.shape), updates, loss)

        return OutputPlan(rows, loads, gradient)

    def work(self, shape: RunShape) -> dict[str, float]:
        group = shape.targets * self.blocks_per_group(shape.batch // shape.targets, shape.targets)
        drawn = shape.tokens / group * self.n_shared
        return {
            "negative score": shape.tokens * self.n_shared,
            "product number": shape.tokens * (self.n_shared + shape.targets) * shape.dim,
            "negative row": drawn,
            "negative number": drawn * shape.dim,
        }
