"""A class on one small server: are there errors, does memory level off, do pages keep up?

In each wave 30 new visitors arrive within ten seconds, and act about every ten. All go through the
toy's pages, half of the time with a seed that no one has used. Ten of them also ask for one `sotu`
run and five for a run each, all new to the server, and look at it on every other turn. A wave ends
when all fifteen have seen their result.

    python -m benchmarks.load [--waves 10] [--memory-mb 1000]
"""

import argparse
import asyncio
import random
import time
from dataclasses import dataclass, field

import numpy as np
import psutil

from scripts.browser import server
from scripts.tab import new_tab

VISITORS, SHARING, OWN = 30, 10, 5
PAUSE_SECONDS = 10
LONGEST_WAVE_SECONDS = 1200
MOST_MB, MOST_SECONDS, MOST_GROWTH = 1000, 2.0, 1.05
TOUR = (
    "/?",
    "/corpus?view=window",
    "/corpus?view=pairs",
    "/cooccurrence?view=matrix",
    "/cooccurrence?view=plane",
    "/training?view=step",
    "/training?view=epochs",
    "/training?view=negatives",
    "/training?view=tables",
    "/analogies?",
    "/analogies?when=before",
    "/real?view=ladder",
    "/explore?view=near",
    "/explore?view=map",
    "/compare?view=models",
)


@dataclass
class Wave:
    waiting: int  # visitors who have yet to see their run's result
    redraws: list[tuple[float, str]] = field(default_factory=list)
    ticks: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


async def visit(address: str, wave: Wave, run: str, pause: float, chance: random.Random) -> None:
    """One visitor. `run` is the link of the run that they ask for, if any."""
    await asyncio.sleep(chance.uniform(0, pause))
    async with new_tab(address) as tab:
        place, turn, asked, seen = chance.randrange(len(TOUR)), 0, False, False
        while wave.waiting:
            if run and not seen and turn % 2:
                wave.redraws.append((await tab.open(run), "the run"))
                if not asked and tab.has_button("Train"):
                    await asyncio.sleep(chance.uniform(0, pause / 5))
                    wave.redraws.append((await tab.press("Train"), "Train"))
                elif not tab.has("progress"):
                    seen = True
                    wave.waiting -= 1
                    if tab.has_button("Train") or not tab.has("plotly_chart"):
                        wave.errors.append(f"{run}: the run has gone")
                asked = True
            else:
                place = (place + 1) % len(TOUR)
                seed = chance.choice([0, chance.randrange(10**6)])
                took = await tab.open(f"{TOUR[place]}&corpus=toy&seed={seed}")
                wave.redraws.append((took, TOUR[place]))
            turn += 1
            await asyncio.sleep(chance.uniform(0.5, 1.5) * pause)
    wave.ticks += tab.ticks
    wave.errors += tab.errors


async def one_wave(address: str, number: int, run: str, pause: float = PAUSE_SECONDS) -> Wave:
    seeds = [0] * SHARING + list(range(1, OWN + 1))
    runs = [f"{run}&seed={100 * number + seed}" for seed in seeds]
    wave = Wave(len(runs))
    runs += [""] * (VISITORS - len(runs))
    async with asyncio.timeout(LONGEST_WAVE_SECONDS), asyncio.TaskGroup() as tasks:
        for each, link in enumerate(runs):
            tasks.create_task(visit(address, wave, link, pause, random.Random(100 * number + each)))
        while wave.waiting:
            children = psutil.Process().children(recursive=True)
            wave.megabytes.append(sum(child.memory_info().rss for child in children) / 1e6)
            await asyncio.sleep(0.1)
    return wave


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waves", type=int, default=10)
    parser.add_argument("--memory-mb", default=str(MOST_MB), help="the server's budget")
    parser.add_argument("--run", default="/training?corpus=sotu", help="the link of the runs")
    given = parser.parse_args()
    print("| Wave | Seconds | Redraws | Median s | 95% within | Peak MB | Median MB | Errors |")
    print("|--:|--:|--:|--:|--:|--:|--:|--:|")
    waves = []
    with server(environment={"W2V_MEMORY_MB": given.memory_mb}) as address:
        for number in range(1, given.waves + 1):
            start = time.perf_counter()
            waves.append(wave := asyncio.run(one_wave(address, number, given.run)))
            median, most = np.quantile([took for took, _ in wave.redraws], [0.5, 0.95])
            print(
                f"| {number} | {time.perf_counter() - start:.0f} | {len(wave.redraws)} "
                f"| {median:.2f} | {most:.2f} | {max(wave.megabytes):.0f} "
                f"| {np.median(wave.megabytes):.0f} | {len(wave.errors)} |",
                flush=True,
            )
    if missed := judge(waves):
        raise SystemExit(f"Missed: {'; '.join(missed)}")


def judge(waves: list[Wave]) -> list[str]:
    """Print the figures over all waves, and return the targets that were missed."""
    redraws = sorted((each for wave in waves for each in wave.redraws), reverse=True)
    most = np.quantile([took for took, _ in redraws], 0.95)
    ticks = np.quantile([took for wave in waves for took in wave.ticks], 0.95)
    peak = max(max(wave.megabytes) for wave in waves)
    print(f"\n95% of {len(redraws):,} redraws took at most {most:.2f} s. Peak: {peak:.0f} MB.")
    print(f"95% of the progress bars' updates took at most {ticks:.2f} s.")
    print("Slowest:", ", ".join(f"{link} {took:.1f} s" for took, link in redraws[:5]))
    missed = [error for wave in waves for error in wave.errors][:5]
    missed += ["redraws were too slow"] * bool(most > MOST_SECONDS)
    missed += ["memory was too high"] * (peak >= MOST_MB)
    if len(waves) >= 10:
        levels = [np.median(wave.megabytes) for wave in waves]
        growth = np.mean(levels[-2:]) / np.mean(levels[-5:-3])
        print(f"Memory in the last two waves is {growth:.2f} times that of three waves before.")
        missed += ["memory kept growing"] * bool(growth > MOST_GROWTH)
    return missed


if __name__ == "__main__":
    main()
