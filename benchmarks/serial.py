"""How much of training is serial, and so bounds the gain from more cores? It needs py-spy.

    python -m benchmarks.serial FILE [--model cbow] [--workers 8]

One thread does the work of a run as it is cut for so many workers, so nothing waits and any machine
can measure it. Two things are serial: holding Python's global lock, and a turn at one shard of the
tables. Shards have their turns side by side, so only the busiest counts.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import w2v_core as w2v
from w2v_core.model import Source
from w2v_core.models.fast.batches import shuffled_spans
from w2v_core.models.fast.engine import Engine
from w2v_core.models.fast.turns import Hogwild
from w2v_core.models.monitor import LossMonitor, Tally
from w2v_core.models.train import MODELS
from w2v_core.models.word2vec import Network
from w2v_core.threads import one_blas_thread, run_on_threads

SAMPLES_A_SECOND = 200


class TimedTurns(Hogwild):
    seconds = 0.0

    def wait(self, worker: int) -> None:
        self.seconds -= time.perf_counter()

    def pass_on(self) -> None:
        self.seconds += time.perf_counter()


def one_epoch(file: Path, model: str, workers: int) -> dict[str, float]:
    corpus, settings = w2v.read_corpus(file, tokens="spaces"), MODELS[model](workers=workers)
    stream = w2v.make_stream(corpus, settings)
    network = Network.of(settings, stream.vocabulary)
    tables = network.initial_tables()
    monitor = LossMonitor(stream, network, tables, Source.of(corpus), None)
    engine = Engine(network, stream, tables, monitor)
    chunks = list(enumerate(shuffled_spans(len(stream.ids), 1, network.random_for(0)), 1))
    locks = [TimedTurns(1) for _ in range(engine.shards.n)]
    steps = engine.steps(0, chunks, len(chunks))
    with one_blas_thread():
        start = time.perf_counter()
        run_on_threads([lambda check: engine.run_worker(0, locks, steps, Tally(), check)], 1, list)
        seconds = time.perf_counter() - start
    turns = [lock.seconds for lock in locks]
    return {"seconds": seconds, "busiest": max(turns), "turns": sum(turns), "shards": len(turns)}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("--model", default="skipgram", choices=["skipgram", "cbow", "fasttext"])
    parser.add_argument("--workers", type=int, default=8)
    parser.add_argument("--times", type=Path, help=argparse.SUPPRESS)  # for the profiled process
    given = parser.parse_args()
    if given.times:
        given.times.write_text(json.dumps(one_epoch(given.file, given.model, given.workers)))
        return

    with tempfile.TemporaryDirectory() as folder:
        stacks, times = Path(folder, "stacks"), Path(folder, "times")
        spy = ["py-spy", "record", "--gil", "--nonblocking", "--format=raw", f"--output={stacks}"]
        own = [sys.executable, "-m", __spec__.name, *sys.argv[1:], f"--times={times}"]
        subprocess.run([*spy, f"--rate={SAMPLES_A_SECOND}", "--", *own], capture_output=True)
        found, lines = json.loads(times.read_text()), stacks.read_text().splitlines()
    samples = sum(int(line.rpartition(" ")[2]) for line in lines if "run_worker" in line)
    lock, busiest, turns = (
        seconds / found["seconds"]
        for seconds in (samples / SAMPLES_A_SECOND, found["busiest"], found["turns"])
    )
    print(
        f"{given.model}: Python's lock {lock:.1%}, and the busiest of {found['shards']} shards "
        f"{busiest:.1%} (all turns {turns:.1%}). Together {lock + busiest:.1%}."
    )


if __name__ == "__main__":
    main()
