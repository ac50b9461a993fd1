"""Word vectors in plain numpy: read a corpus, train a model, ask its vectors."""

from w2v_core.errors import InputError, Stop
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.text.reading import read_corpus
from w2v_core.training.catalog import recommended
from w2v_core.training.progress import Progress
from w2v_core.training.settings import CBOW, SkipGram
from w2v_core.training.train import train
from w2v_core.vectors import Vectors

__all__ = [
    "CBOW",
    "Corpus",
    "InputError",
    "Model",
    "Progress",
    "SkipGram",
    "Stop",
    "Vectors",
    "read_corpus",
    "recommended",
    "train",
]
