"""Negative sampling in batches: a group of examples shares its negatives."""

import math
from functools import partial

import numpy as np

from w2v_core.models.fast.batches import power_of_two_below
from w2v_core.models.fast.rows import Linear, Rows, sigmoid_of_minus, weighted_sums
from w2v_core.models.fast.step import (
    BatchedInputs,
    BatchedObjective,
    BatchGradient,
    Examples,
    OutputPlan,
    Rates,
    RunShape,
)
from w2v_core.models.objectives.base import logistic_loss
from w2v_core.models.objectives.negative import NegativeSampling
from w2v_core.models.word2vec import Predictive

# The most that one shared negative may weigh, times the learning rate. It sets the groups' size.
HEAVIEST_NEGATIVE = 3.2
MOST_SHARED = 64  # negatives in a group
GOLDEN_RATIO = (1 + 5**0.5) / 2
FEWEST_GROUPS = 8  # in a batch, so that a short run, with its small batches, meets enough negatives


class BatchedNegativeSampling(BatchedObjective):
    output_limit = 3.0
    largest_batch = 4096

    def __init__(
        self, settings: Predictive, plain: NegativeSampling, inputs: BatchedInputs
    ) -> None:
        self.k, self.noise, self.cumulative = plain.k, plain.noise, plain.cumulative
        self.input_limit = 4.5 / (1 + self.k)
        wanted = max(self.k, min(self.k * inputs.negatives_factor, MOST_SHARED))
        self.n_shared = 8 * math.ceil(wanted / 8)  # K; multiples of 8 suit the matrix products
        self.weight = inputs.examples_per_center * self.k / max(self.n_shared, 1)  # from a center
        load = max(self.weight * settings.learning_rate, 1e-9)
        self.largest_group = min(HEAVIEST_NEGATIVE / load, inputs.largest_group)

    def safe_rate(self, inputs: BatchedInputs) -> float:
        """No group is smaller than the block of tokens that are paired with each other."""
        lightest = max(self.weight * inputs.paired, 1e-9)
        return min(super().safe_rate(inputs), HEAVIEST_NEGATIVE / lightest)

    def draw_shared(self, n_groups: int, random: np.random.Generator) -> np.ndarray:
        """(groups, K) negatives by stratified sampling, which cuts the variance.

        One comes from each of groups·K equal intervals of [0, 1), and each group spans them. They
        are dealt in steps of the golden ratio, so that any batch's groups get an even share too.
        """
        n_draws = n_groups * self.n_shared
        points = (np.arange(n_draws) + random.random(n_draws)) / n_draws
        words = self.cumulative[:-1].searchsorted(points, side="right")
        dealt = (np.arange(n_groups) * GOLDEN_RATIO % 1).argsort().argsort()
        turned = (dealt[:, None] + random.integers(n_groups, size=self.n_shared)) % n_groups
        return words.take(turned + n_groups * np.arange(self.n_shared))

    def plan(
        self, examples: Examples, rates: Rates, random: np.random.Generator
    ) -> list[OutputPlan]:
        n_blocks, block = examples.targets.shape
        n_groups = n_blocks // self.blocks_per_group(block, *np.diff(examples.starts) // block)
        return self.plan_with(examples, rates, self.draw_shared(n_groups, random))

    def blocks_per_group(self, block: int, *n_blocks: int) -> int:
        """How many blocks share their negatives, in batches of so many."""
        most = min(self.largest_group / block, max(n_blocks) / FEWEST_GROUPS)
        return math.gcd(*n_blocks, power_of_two_below(most))

    def plan_with(
        self, examples: Examples, rates: Rates, negatives: np.ndarray
    ) -> list[OutputPlan]:
        """`negatives` is (groups, K). Sharing them makes their scores one matrix product a group.

        Each of the K stands for k/K negatives of every example in its group. As in word2vec, one
        that is the example's own target is skipped: its score is the target's, so its push is
        canceled in the target's cell.
        """
        n_groups, n_shared = negatives.shape
        targets, totals = (
            examples.targets.reshape(n_groups, -1),
            examples.totals.reshape(n_groups, -1),
        )
        group, block = targets.shape[1], examples.targets.shape[1]
        share = np.float32(self.k / max(n_shared, 1))
        is_target = targets[:, None].astype(np.int32) == negatives[:, :, None].astype(np.int32)
        skipped = share * is_target.sum(axis=1, dtype=np.uint8)
        weights = examples.weights.reshape(n_groups, -1, block, block)
        canceled = weights * skipped.reshape(n_groups, -1, 1, block)
        pull_weights, push_weights = weights - canceled, share * totals[:, None]

        uses = np.concatenate([targets, negatives], axis=1)
        rows = Rows.of(uses.ravel(), examples.starts // group * uses.shape[1])
        # Negatives count at their expected load, so that sampling noise slows no row.
        loads = rows.total(np.pad(totals, ((0, 0), (0, n_shared))).ravel())
        drawn = self.k * np.add.reduceat(examples.totals, examples.starts[:-1])
        loads += np.repeat(drawn, np.diff(rows.first_ids)) * self.noise.take(rows.ids)

        def gradient(
            some: slice, copies: Linear, sums: Linear, hidden: np.ndarray, vectors: np.ndarray
        ) -> BatchGradient:
            dim = hidden.shape[1]
            groups = hidden.reshape(-1, group, dim)
            blocks = groups.reshape(len(groups), -1, block, dim)
            used = copies(vectors).reshape(len(groups), -1, dim)
            targets, noise = used[:, :group].reshape(blocks.shape), used[:, group:]

            real_scores = blocks @ targets.mT  # (groups, n, B, B)
            pull = sigmoid_of_minus(real_scores, pull_weights[some])  # 1 − σ(s) = σ(−s)
            pull += canceled[some]
            noise_scores = noise @ groups.mT  # (groups, K, centers)
            push = sigmoid_of_minus(noise_scores, push_weights[some])
            push -= push_weights[some]

            # Once a vector has been read for the last time its place is written over: memory that
            # was just used is the quickest. So `used` ends up holding the updates.
            gradients = weighted_sums(pull, targets).reshape(groups.shape)
            gradients += weighted_sums(push.mT, noise, out=used[:, :group])
            weighted_sums(pull.mT, blocks, out=targets)
            weighted_sums(push, groups, out=noise)

            def loss() -> float:
                real = weights[some] * logistic_loss(real_scores, 1)
                real -= canceled[some] * logistic_loss(real_scores, 0)
                return float(
                    real.sum() + (push_weights[some] * logistic_loss(noise_scores, 0)).sum()
                )

            return BatchGradient(gradients.reshape(-1, dim), sums(used.reshape(-1, dim)), loss)

        batches = zip(examples.batches(group), rows.copies(), rows.sums(rates(loads)), strict=True)
        return list(map(OutputPlan, rows.batch_ids(), (partial(gradient, *one) for one in batches)))

    def work(self, shape: RunShape) -> dict[str, float]:
        group = shape.targets * self.blocks_per_group(shape.targets, shape.batch // shape.targets)
        drawn = shape.tokens / group * self.n_shared
        return {
            "negative score": shape.tokens * self.n_shared,
            "product number": shape.tokens * (self.n_shared + shape.targets) * shape.dim,
            "negative row": drawn,
            "negative number": drawn * shape.dim,
        }
