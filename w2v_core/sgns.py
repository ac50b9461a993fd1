"""word2vec's skip-gram with negative sampling (SGNS), whole. Run this file to see it learn.

Every word has two vectors: v, for when it is the center of a window, and u, for when it is nearby.
Training makes σ(u·v) tell pairs that stand together in the text from pairs made up at random:

    loss = −log σ(u_context·v_center) − Σ over k random "negatives" n of log σ(−u_n·v_center)

Words with the same contexts are pulled the same way, and so end with similar vectors.
Mikolov et al. (2013), Distributed Representations of Words and Phrases and their Compositionality.
"""

from collections import Counter

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    """σ(x) = 1 / (1 + e^−x), written through tanh, which cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * x)


def update(
    V: np.ndarray, U: np.ndarray, center: int, context: int, negatives: list[int], rate: float
) -> None:
    """One step of stochastic gradient descent on the loss of one pair. V and U are (words, dim).

    Label the context 1 and each negative 0. With error = σ(u·v) − label for each of them,

        ∂loss/∂u = error × v        ∂loss/∂v = Σ error × u

    So a real pair is pulled together and a made-up one pushed apart, by as much as σ was wrong.
    """
    targets = [context, *negatives]
    labels = np.array([1] + [0] * len(negatives))
    v, u = V[center].copy(), U[targets].copy()  # (dim,) and (1 + k, dim), from before the step
    errors = sigmoid(u @ v) - labels  # (1 + k,)
    np.subtract.at(U, targets, rate * np.outer(errors, v))  # U[targets] -= …, repeats included
    V[center] -= rate * errors @ u


def train(
    sentences: list[list[str]],
    dim: int = 100,
    window: int = 5,
    k: int = 5,
    epochs: int = 5,
    learning_rate: float = 0.025,
    min_count: int = 5,
    subsample: float = 1e-3,
    tied: bool = False,
    seed: int = 0,
) -> dict[str, np.ndarray]:
    """Each word's vector v; u is only a means to learn it. With `tied`, u and v are one vector."""
    random = np.random.default_rng(seed)

    # Vocabulary: number the words that are common enough to learn.
    counts = Counter(word for sentence in sentences for word in sentence)
    words = [word for word, count in counts.most_common() if count >= min_count]
    if not words:
        raise ValueError(f"No word occurs {min_count} times. Lower min_count.")
    ids = {word: number for number, word in enumerate(words)}
    text = [[ids[word] for word in sentence if word in ids] for sentence in sentences]
    frequency = np.array([counts[word] for word in words]) / sum(map(len, text))

    # Subsampling, by word2vec.c's formula: "the" says little, so most of its tokens are skipped.
    ratio = (subsample or 1) / frequency  # 0 turns it off
    keep = np.minimum(1, np.sqrt(ratio) + ratio)
    # Negatives: the power 3/4 gives rare words more than their share of the text.
    noise = frequency**0.75 / np.sum(frequency**0.75)

    V = random.uniform(-1 / dim, 1 / dim, (len(words), dim))
    U = V if tied else np.zeros_like(V)  # One random table is enough to tell the words apart.
    for done, sentence in enumerate(text * epochs):
        rate = learning_rate * (1 - done / (len(text) * epochs))  # Decay: linear, toward 0.
        kept = [word for word in sentence if random.random() < keep[word]]
        for at, center in enumerate(kept):
            reach = int(random.integers(window)) + 1  # Window: drawn anew, to favor near words.
            for context in kept[max(0, at - reach) : at] + kept[at + 1 : at + 1 + reach]:
                drawn = random.choice(len(words), k, p=noise)
                negatives = [n for n in drawn if n != context]  # The real word is no negative.
                update(V, U, center, context, negatives, rate)
    return dict(zip(words, V, strict=True))


def unit(vector: np.ndarray) -> np.ndarray:
    """The direction alone. The dot product of two unit vectors is their cosine similarity."""
    return vector / np.linalg.norm(vector)


def neighbors(vectors: dict[str, np.ndarray], query: np.ndarray) -> list[str]:
    """All the words, by falling cosine similarity to a vector."""
    return sorted(vectors, key=lambda word: -unit(vectors[word]) @ unit(query))


def analogy(vectors: dict[str, np.ndarray], a: str, b: str, c: str) -> str:
    """a is to b as c is to what? The word nearest to b − a + c, other than those three."""
    query = unit(vectors[b]) - unit(vectors[a]) + unit(vectors[c])
    return next(word for word in neighbors(vectors, query) if word not in (a, b, c))


if __name__ == "__main__":
    toy = ["he king rules", "she queen rules", "he man works", "she woman works"]
    sentences = [line.split() for line in toy]
    # So short a text can spare no token, and needs many large steps. One table makes it surer.
    vectors = train(
        sentences, dim=2, window=1, k=2, min_count=1, subsample=0,
        epochs=80, learning_rate=0.3, tied=True,
    )  # fmt: skip
    print("king - man + woman =", analogy(vectors, "man", "king", "woman"))
