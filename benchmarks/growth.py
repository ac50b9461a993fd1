"""Does a token cost more in a larger text? Time skip-gram on some files, and on a tenth of them.

python -m benchmarks.growth FILE… [--epochs 5]
"""

import argparse
import fileinput
import tempfile
from pathlib import Path

import w2v_core as w2v
from benchmarks.contest import ours, report, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--epochs", type=int, default=5)
    given = parser.parse_args()
    costs = []
    with tempfile.TemporaryDirectory() as folder:
        for every in (10, 1):
            path, tokens = Path(folder, "text.txt"), 0
            with path.open("wb") as text, fileinput.input(given.files, mode="rb") as lines:
                for number, line in enumerate(lines):
                    if number % every == 0:
                        text.write(line)
                        tokens += len(line.split())
            result = run(ours, path, w2v.SkipGram(epochs=given.epochs))
            costs.append(result.seconds / tokens)
            report(f"{tokens:,} tokens, {costs[-1] * 1e6:.2f} µs each", result)
    print(f"A token of the whole costs {costs[1] / costs[0]:.2f}× one of the tenth.")


if __name__ == "__main__":
    main()
