"""Negative sampling: tell the real word from k words drawn at random.

loss = −log σ(h·u_target) − Σ over negatives n of log σ(−h·u_n)
"""

import math
from bisect import bisect_right

import numpy as np

from w2v_core.text.sampling import noise_distribution
from w2v_core.training.batches import LARGEST_GROUP, power_of_two_below
from w2v_core.training.objectives.blocks import dot_products, fast_sigmoid, weighted_sums
from w2v_core.training.parts import Gradient, Guesses, OutputPlan
from w2v_core.training.rows import Rows
from w2v_core.training.settings import Predictive
from w2v_core.training.step import logistic_loss

# The most that one shared negative may weigh, times the learning rate. It sets the groups' size.
HEAVIEST_NEGATIVE = 3.2
FEWEST_GROUPS = 8  # in a batch, so that a short run, with its small batches, meets enough negatives


class NegativeSampling:
    softmax = False
    output_limit = 3.0
    largest_batch = 4096

    def __init__(self, settings: Predictive, counts: np.ndarray, guesses_a_center: float) -> None:
        self.n_rows = len(counts)
        self.k = settings.negatives
        self.input_limit = 4.5 / (1 + self.k)
        self.untrained_loss = (1 + self.k) * math.log(2)
        self.noise = noise_distribution(counts, settings.noise_exponent)
        # Each word owns a stretch of [0, 1) as long as its share of the noise.
        self.cumulative = np.cumsum(self.noise)
        self.edges = self.cumulative[:-1].data  # between stretches; read as plain floats
        self.labels = np.array([1] + [0] * self.k, dtype=np.float32)
        # K: half the negatives that a center would meet one pair at a time. With fewer, the pushes
        # are noisy enough to cost accuracy. Multiples of 8 suit the matrix products.
        wanted = max(self.k, min(self.k * guesses_a_center / 2, 64))
        self.n_shared = 8 * math.ceil(wanted / 8)
        weight = guesses_a_center * self.k / max(self.n_shared, 1) * settings.learning_rate
        self.largest_group = min(HEAVIEST_NEGATIVE / max(weight, 1e-9), LARGEST_GROUP)

    def scored_rows(
        self, target: int, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """The target, then k negatives, drawn with the target's own stretch cut out."""
        share = self.noise.item(target)
        start = self.cumulative.item(target) - share
        rows = [target]
        for _ in range(self.k):
            point = random.random() * (1 - share)
            rows.append(bisect_right(self.edges, point + share if point >= start else point))
        return np.array(rows), self.labels

    def draw_shared(self, n_groups: int, random: np.random.Generator) -> np.ndarray:
        """(groups, K) negatives. One is drawn from each of groups·K equal stretches of [0, 1), and
        they are dealt so that every group has common and rare ones: fair, with less luck in it."""
        n_draws = n_groups * self.n_shared
        points = (np.arange(n_draws) + random.random(n_draws)) / n_draws
        words = self.cumulative[:-1].searchsorted(points, side="right")
        return random.permuted(words.reshape(self.n_shared, n_groups), axis=1).T

    def plan(self, guesses: Guesses, random: np.random.Generator) -> OutputPlan:
        n_blocks, block = guesses.targets.shape
        n_groups = n_blocks // self.blocks_per_group(n_blocks, block)
        return self.plan_with(guesses, self.draw_shared(n_groups, random))

    def blocks_per_group(self, n_blocks: int, block: int) -> int:
        """How many of a batch's blocks share their negatives."""
        most = min(self.largest_group / block, n_blocks / FEWEST_GROUPS)
        return math.gcd(n_blocks, power_of_two_below(most))

    def plan_with(self, guesses: Guesses, negatives: np.ndarray) -> OutputPlan:
        """`negatives` is (groups, K). Sharing them makes their scores one matrix product a group.

        Each of the K stands for k/K negatives of every guess in its group. As in word2vec, one that
        is the guess's own target is skipped: its score is the target's, so its push is cancelled
        in the target's cell.
        """
        n_blocks, block = guesses.targets.shape
        n_groups, n_shared = negatives.shape
        n_hidden = n_blocks * block
        share = np.float32(self.k / max(n_shared, 1))
        push_weights = share * guesses.totals.reshape(n_groups, 1, -1)
        is_target = guesses.targets.reshape(n_groups, 1, -1) == negatives[:, :, None]
        skipped = share * is_target.sum(axis=1, dtype=np.float32).reshape(n_blocks, 1, block)
        rows = Rows(np.concatenate([guesses.targets.ravel(), negatives.ravel()]), self.n_rows)
        # Negatives count at their expected load, so that the luck of the draw slows no row.
        loads = np.bincount(rows.places[:n_hidden], guesses.totals, len(rows.ids))
        loads += self.k * guesses.totals.sum() * self.noise.take(rows.ids)

        def gradient(hidden: np.ndarray, vectors: np.ndarray, rates: np.ndarray) -> Gradient:
            dim = hidden.shape[1]
            used = vectors.take(rows.places, axis=0)
            targets = used[:n_hidden].reshape(n_blocks, block, dim)
            noise = used[n_hidden:].reshape(n_groups, n_shared, dim)
            blocks, groups = hidden.reshape(targets.shape), hidden.reshape(n_groups, -1, dim)

            real_scores = dot_products(blocks, targets)  # (n, B, B)
            pull = guesses.weights * (1 - fast_sigmoid(real_scores) * (1 - skipped))
            noise_scores = dot_products(noise, groups)  # (groups, K, centers)
            push = fast_sigmoid(noise_scores)
            push *= -push_weights

            # Once a vector has been read for the last time its place is written over: memory that
            # was just used is the quickest. So `used` ends up holding the moves.
            errors = weighted_sums(pull, targets).reshape(groups.shape)
            errors += weighted_sums(push.mT, noise, out=targets.reshape(groups.shape))
            weighted_sums(pull.mT, blocks, out=targets)
            weighted_sums(push, groups, out=noise)
            moves = rows.spread(used, rates.take(rows.places))

            def loss() -> float:
                real = logistic_loss(real_scores, 1) - skipped * logistic_loss(real_scores, 0)
                pushed = push_weights * logistic_loss(noise_scores, 0)
                return float((guesses.weights * real).sum() + pushed.sum())

            return Gradient(errors.reshape(hidden.shape), moves, loss)

        return OutputPlan(rows, loads, gradient)
