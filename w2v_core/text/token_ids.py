"""What a corpus and everything that is made of it have in common."""

import numpy as np


class Sentences:
    """Token ids, laid end to end and cut into sentences."""

    ids: np.ndarray  # (tokens,)
    sentence_starts: np.ndarray  # (sentences + 1,) indices into ids

    @property
    def n_tokens(self) -> int:
        return len(self.ids)

    @property
    def n_sentences(self) -> int:
        return len(self.sentence_starts) - 1

    def sentence_ids(self, number: int) -> np.ndarray:
        """The ids of one sentence."""
        return self.ids[self.sentence_starts[:-1][number] : self.sentence_starts[1:][number]]
