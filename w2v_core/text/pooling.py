"""Two corpora as one."""

import numpy as np

from w2v_core.errors import InputError
from w2v_core.text import runs
from w2v_core.text.corpus import Corpus, Written


def pooled(a: Corpus, b: Corpus) -> Corpus:
    """The documents of `a`, then those of `b`, each with the name and columns that it had."""
    if a.reading != b.reading:
        raise InputError(
            f"{a.name} and {b.name} were read in different ways (tokens, case or spelling "
            "variants), so their words do not match. Read both in the same way."
        )
    words = [*a.words, *(word for word in b.words if word not in a.index)]
    index = {word: number for number, word in enumerate(words)}
    ids = np.concatenate([a.ids, np.array([index[word] for word in b.words], np.int32)[b.ids]])
    counts = runs.count(ids, len(words))
    order, ranks = runs.rank(words, counts)
    columns = {
        name: a.columns.get(name, (None,) * a.n_documents)
        + b.columns.get(name, (None,) * b.n_documents)
        for name in a.columns | b.columns
    }
    columns["name"] = tuple(
        part.document_name(number) for part in (a, b) for number in range(part.n_documents)
    )
    return Corpus(
        name=f"{a.name} and {b.name}",
        reading=a.reading,
        words=tuple(words[word] for word in order.tolist()),
        counts=counts[order],
        ids=ranks[ids],
        sentence_starts=np.append(a.sentence_starts, b.sentence_starts[1:] + a.n_tokens),
        document_starts=np.append(a.document_starts, b.document_starts[1:] + a.n_sentences),
        written=_one_after_another(a.written, b.written),
        columns=columns,
        encodings=a.encodings | b.encodings,
        notes=a.notes + b.notes,
    )


def _one_after_another(a: Written, b: Written) -> Written:
    return Written(
        [*a.spellings, *b.spellings],
        np.concatenate([a.pieces, b.pieces.astype(np.int32) + len(a.spellings)]),
        np.concatenate([a.bounds, b.bounds + len(a.pieces)]),
    )
