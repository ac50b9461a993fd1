"""Time the whole of `w2v train sotu`, beside gensim with the same settings on ready-made tokens.

python -m benchmarks.command
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import w2v_core as w2v
from benchmarks.contest import gensim, run, write_sentences
from w2v_app.sources.corpora import load_built_in


def main() -> None:
    corpus = load_built_in("sotu")
    with tempfile.TemporaryDirectory() as folder:
        text, model = Path(folder, "sotu.txt"), Path(folder, "sotu.w2v")
        write_sentences(text, map(corpus.sentence_tokens, range(corpus.n_sentences)))
        peer = run(gensim, text, w2v.recommended(corpus)).seconds
        started = time.perf_counter()
        command = [sys.executable, "-m", "w2v_app.cli", "train", "sotu", "-o", model]
        subprocess.run(command, check=True, capture_output=True)
        seconds = time.perf_counter() - started
        near = [word for word, _ in w2v.load_vectors(model).neighbors("army")]
    print(f"gensim {peer:.1f} s; w2v train {seconds:.1f} s; {peer / seconds:.2f}× the speed")
    print("Near army:", ", ".join(near))


if __name__ == "__main__":
    main()
