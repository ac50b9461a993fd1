"""Word vectors in plain numpy: read a corpus, train a model, ask its vectors.

sgns.py is the whole algorithm in one file. Start there.

    text/       tokens, sentences, vocabulary, phrases, subsampling, windows
    counts/     co-occurrence, PPMI, SVD
    models/     word2vec, fastText, GloVe, SVD
    training.py `train`, on any text and with keywords; it gives a Model (model.py)
    settings.py what every model can be told; options.py gives a setting its range and help
    vectors.py  similarity, neighbors, analogies; lookup.py and expression.py read what is typed
    embedding/  a vector for a whole text; vectorizer.py offers it to scikit-learn
    arguments.py checks what a program passes; exchange.py goes to and from pandas and gensim
    display.py  how every result shows itself: a short repr, a table in Jupyter, `to_frame`
    gensim_names.py  what to write in place of each of gensim's names
    movement.py how far words have moved from a given start, and which neighbors are inherited
    evaluate/   scores on analogies and word pairs; stability
    explore/    neighbors, contexts, axes, maps
    compare/    alignment, and differences in use
    associations/  WEAT, a word's place on an axis, and growing a word list
    io/         formats of documents, tables, vectors and questions; model_file.py has `.w2v`
    files/      finding, unpacking, decoding and safely writing bytes
"""

from typing import TYPE_CHECKING, Any

from w2v_core.associations.growing import grow_list
from w2v_core.associations.places import place_on_axis
from w2v_core.associations.weat import associate
from w2v_core.compare.agreement import compare_models
from w2v_core.compare.change import Control, compare, compare_periods
from w2v_core.counts.cooccurrence import Counting, cooccurrence
from w2v_core.counts.svd import decompose
from w2v_core.counts.weighting import Weighting
from w2v_core.errors import InputError, Stop
from w2v_core.evaluate.analogy import solve_analogy
from w2v_core.evaluate.scoring import score_analogies, score_every_way, score_pairs
from w2v_core.evaluate.stability import resample, stabilities, stability
from w2v_core.explore.axes import word_axis
from w2v_core.explore.concordance import concordance
from w2v_core.explore.contexts import explain
from w2v_core.explore.neighbors import lengths_by_count, neighborhood
from w2v_core.explore.sentence_search import search_sentences
from w2v_core.explore.word_map import word_map
from w2v_core.gensim_names import no_attribute
from w2v_core.io.documents.read import read_corpus, read_text
from w2v_core.io.questions.read import read_pairs, read_questions
from w2v_core.io.vectors.load import load_vectors
from w2v_core.io.vectors.save import save_vectors
from w2v_core.io.word_lists import read_word_list, save_word_list
from w2v_core.methods import version
from w2v_core.model import Model, load_model
from w2v_core.models.fasttext import FastText
from w2v_core.models.glove import GloVe
from w2v_core.models.monitor import Progress
from w2v_core.models.replay import Replay
from w2v_core.models.svd import SVD
from w2v_core.models.train import recommended
from w2v_core.models.word2vec import CBOW, SkipGram
from w2v_core.text.corpus import Corpus
from w2v_core.text.preview import preview
from w2v_core.text.stop_words import stop_list
from w2v_core.text.vocabulary import WordFilter, make_stream
from w2v_core.threads import IMPORTING
from w2v_core.training import train
from w2v_core.vectors import Vectors

__all__ = [
    "CBOW",
    "SVD",
    "Control",
    "Corpus",
    "Counting",
    "FastText",
    "GloVe",
    "InputError",
    "Model",
    "Progress",
    "Replay",
    "SkipGram",
    "Stop",
    "TextVectorizer",
    "Vectors",
    "Weighting",
    "WordFilter",
    "associate",
    "compare",
    "compare_models",
    "compare_periods",
    "concordance",
    "cooccurrence",
    "decompose",
    "explain",
    "grow_list",
    "lengths_by_count",
    "load_model",
    "load_vectors",
    "make_stream",
    "neighborhood",
    "place_on_axis",
    "preview",
    "read_corpus",
    "read_pairs",
    "read_questions",
    "read_text",
    "read_word_list",
    "recommended",
    "resample",
    "save_vectors",
    "save_word_list",
    "score_analogies",
    "score_every_way",
    "score_pairs",
    "search_sentences",
    "solve_analogy",
    "stabilities",
    "stability",
    "stop_list",
    "train",
    "word_axis",
    "word_map",
]

__version__: str

if TYPE_CHECKING:
    from w2v_core.vectorizer import TextVectorizer
else:

    def __getattr__(name: str) -> Any:
        """What is slow to make is made when it is first asked for."""
        if name == "__version__":
            return version()
        if name == "TextVectorizer":
            with IMPORTING:
                from w2v_core.vectorizer import TextVectorizer
            return TextVectorizer
        raise no_attribute(__name__, name)

    def __dir__() -> list[str]:
        return [*globals(), "TextVectorizer", "__version__"]
