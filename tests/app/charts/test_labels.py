"""Where charts/labels.js puts labels. It runs in the Node.js that comes with playwright."""

import json
import os
import subprocess
from itertools import combinations
from pathlib import Path

import numpy as np
import playwright
import pytest

from w2v_app import internals
from w2v_app.charts import labels
from w2v_app.charts.timeline import timeline
from w2v_app.sources.corpora import load_built_in, settings_for
from w2v_core import train

NODE = Path(playwright.__file__).with_name("driver") / ("node.exe" if os.name == "nt" else "node")
PLAY = """
const played = films.map(({ frames, width, height, taken }) => {
  let placed;
  return frames.map((labels) => {
    const ink = labels.map(({ x, y }) => ({ x, y, w: 10, h: 10, weight: 3 }));
    return (placed = placeLabels(labels, { width, height, ink, taken }, placed));
  });
});
console.log(JSON.stringify(played));
"""
PHONE, LAPTOP = (310, 330), (620, 380)


def film(points, letters, size, taken=()):
    """(frames, n, 2) points from 0 to 1, in a picture of this size."""
    frames = [
        [{"x": x, "y": y, "w": 7.3 * n, "h": 19} for (x, y), n in zip(now, letters, strict=True)]
        for now in (np.asarray(points) * size).tolist()
    ]
    return {"frames": frames, "width": size[0], "height": size[1], "taken": list(taken)}


def play(*films):
    script = f"{internals.script(labels.__file__)}\nconst films = {json.dumps(films)};{PLAY}"
    done = subprocess.run([NODE], input=script, capture_output=True, encoding="utf-8", check=True)
    return json.loads(done.stdout)


def edges(box):
    x, y, w, h = (box[name] for name in "xywh")
    return x - w / 2, y - h / 2, x + w / 2, y + h / 2


def assert_legible(placed, shot):
    boxes = [edges(each["box"]) for each in placed if "box" in each]
    for left, top, right, bottom in boxes:
        assert 0 <= left < right <= shot["width"]
        assert 0 <= top < bottom <= shot["height"]
    for a, b in combinations([*boxes, *map(edges, shot["taken"])], 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_small_picture_keeps_every_label_and_none_overlaps():
    random, films = np.random.default_rng(0), []
    for _ in range(60):
        count = random.integers(1, 17)
        spots = random.choice([0, 0.5, 1, *random.random(3)], (4, 2))  # corners and edges too
        scatter = random.choice([0, 0.02, 0.2]) * random.normal(size=(4, count, 2))
        points = np.clip(spots[random.integers(0, 4, (4, count))] + scatter, 0, 1)
        letters = random.integers(1, 14, count).tolist()
        tag = {"x": 150, "y": 100, "w": 60, "h": 22}
        films.append(film(points, letters, (PHONE, LAPTOP)[random.integers(2)], [tag]))
    for shot, frames in zip(films, play(*films), strict=True):
        for placed in frames:
            assert all("box" in each for each in placed)
            assert_legible(placed, shot)


def test_a_crowd_keeps_its_first_labels_and_as_many_more_as_fit():
    points = np.random.default_rng(1).normal(0.5, 0.15, (1, 300, 2)).clip(0, 1)
    shots = [film(points, [6] * 300, size) for size in (PHONE, LAPTOP)]
    counts = []
    for shot, (placed,) in zip(shots, play(*shots), strict=True):
        assert_legible(placed, shot)
        assert all("box" in each for each in placed[:8])
        counts.append(sum("box" in each for each in placed))
    assert 20 < counts[0] < counts[1] < 300


def test_words_on_one_spot_are_listed_beside_it():
    ((placed,),) = play(film([[[0.5, 0.5]] * 5 + [[0.1, 0.1]]], [4] * 6, PHONE))
    rows = [each["box"] for each in placed[:5]]
    assert len({row["x"] for row in rows}) == 1
    assert np.diff([row["y"] for row in rows]) == pytest.approx(20)
    left, top, right, bottom = edges(placed[0]["list"])
    assert 5 < max(left - 155, 155 - right, top - 165, 165 - bottom) < 15
    assert "list" not in placed[5]


@pytest.mark.parametrize("given", [{}, {"negatives": 0}, {"tied": False}], ids=str)
def test_the_toys_labels_are_legible_in_every_frame_and_glide(given):
    toy = load_built_in("toy")
    run = timeline(train(toy, settings_for(toy, **given)))
    points = 0.15 + 0.7 * (run.points - run.points.min(axis=(0, 1))) / np.ptp(run.points)
    shot = film(points, [len(word) for word in run.words], PHONE)
    (frames,) = play(shot)
    for placed in frames:
        assert_legible(placed, shot)
    places = np.array([[(each["box"]["x"], each["box"]["y"]) for each in now] for now in frames])
    slips = np.linalg.norm(np.diff(places - points * PHONE, axis=0), axis=2)
    assert np.mean(slips < 10) > 0.9
    assert np.mean(slips > 35) < 0.015  # to the other side of a point, as when joining a list
