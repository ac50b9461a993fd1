"""Read word2vec binary: after the header, each record is a word, a space and D float32."""

from collections.abc import Iterable

import numpy as np

from w2v_core.errors import InputError
from w2v_core.io.vectors.collector import Collector, too_long
from w2v_core.io.vectors.limits import MAX_WORD_BYTES


def read_binary(blocks: Iterable[bytes], collector: Collector) -> None:
    """Read the records that follow the header. word2vec.c ends each with a newline; gensim not."""
    size, promised = 4 * collector.dim, collector.promised or 0
    last = min(promised, collector.first or promised)
    rest = b""
    for block in blocks:
        data, start = rest + block, 0
        words, numbers = [], []
        for _ in range(last - collector.seen):
            space = data.find(b" ", start)
            end = space + 1 + size
            if space < 0 or end > len(data):
                break
            words.append(data[start:space].lstrip(b"\n"))
            numbers.append(data[space + 1 : end])
            start = end
        rest = data[start:]
        if words:
            rows = np.frombuffer(b"".join(numbers), "<f4").reshape(len(words), -1)
            collector.add(words, rows, "word", range(collector.seen + 1, last + 1))
        if collector.seen == last < promised:
            return
        if collector.seen == promised and (rest.strip() or len(rest) > MAX_WORD_BYTES):
            raise InputError(
                f"More follows the {promised:,} words of {collector.dim:,} dimensions that its "
                "header promises, so the header is wrong or a word holds a space. Export it again."
            )
        if len(rest) > MAX_WORD_BYTES + size + 2:
            raise too_long("word", collector.seen + 1)
