"""Word vectors in plain numpy: read a corpus, train a model, ask its vectors."""

from w2v_core.errors import InputError, Stop
from w2v_core.formats.load import load_vectors
from w2v_core.formats.model_file import load_model
from w2v_core.formats.save import save_vectors
from w2v_core.model import Model
from w2v_core.text.corpus import Corpus
from w2v_core.text.reading import read_corpus
from w2v_core.training.catalog import recommended
from w2v_core.training.counting_settings import SVD, GloVe
from w2v_core.training.fasttext import FastText
from w2v_core.training.progress import Progress
from w2v_core.training.settings import CBOW, SkipGram
from w2v_core.training.train import train
from w2v_core.vectors import Vectors

__all__ = [
    "CBOW",
    "SVD",
    "Corpus",
    "FastText",
    "GloVe",
    "InputError",
    "Model",
    "Progress",
    "SkipGram",
    "Stop",
    "Vectors",
    "load_model",
    "load_vectors",
    "read_corpus",
    "recommended",
    "save_vectors",
    "train",
]
