"""Labels that stay legible, and words that stay text."""

import tomllib

import numpy as np

from w2v_app.charts import plane, style


def test_words_that_coincide_share_one_label():
    points = np.array([[0, 0], [1, 1], [1e-9, 0], [1, 1]])
    (trace,) = plane.words_in_plane(["he", "king", "she", "queen"], points).data
    assert trace.text == ("he, she", "king, queen", "", "")
    assert trace.customdata == ("he", "king", "she", "queen")


def test_a_crowd_on_one_point_is_counted():
    (trace,) = plane.words_in_plane(list("abcdefg"), np.zeros((7, 2))).data
    assert trace.text[0] == "a, b, c, d +3"


def test_no_two_labels_overlap_and_the_first_word_has_one():
    pixels = np.random.default_rng(0).uniform(0, 400, (120, 2))
    labels, sides = plane.place_labels([f"word{n}" for n in range(120)], pixels)
    boxes = []
    for label, side, point in zip(labels, sides, pixels, strict=True):
        if label:
            half = np.array([plane.LETTER * len(label), plane.LINE]) / 2
            center = point + np.array(plane.SIDES[side]) * (half + 5)
            assert all((abs(center - other) >= half + size).any() for other, size in boxes)
            boxes.append((center, half))
    assert labels[0] == "word0"
    assert len(boxes) > 40


def test_markup_in_a_word_is_escaped():
    (trace,) = plane.words_in_plane(["<b>$x$</b>"], np.ones((1, 2))).data
    assert trace.text == trace.hovertext == ("&lt;b&gt;&#36;x&#36;&lt;/b&gt;",)


def luminance(color):
    channels = np.frombuffer(bytes.fromhex(color[1:]), np.uint8) / 255
    return ((channels + 0.055) / 1.055) ** 2.4 @ [0.2126, 0.7152, 0.0722] + 0.05


def test_the_three_colors_have_contrast_3_in_both_themes_and_match_the_themes_own(repository):
    theme = tomllib.loads((repository / ".streamlit/config.toml").read_text("utf-8"))["theme"]
    roles = {"blue": style.CENTER, "green": style.CONTEXT, "orange": style.NEGATIVE}
    for name, color in roles.items():
        assert theme[f"{name}Color"] == color
        assert luminance(theme["light"]["backgroundColor"]) / luminance(color) >= 3
        assert luminance(color) / luminance(theme["dark"]["backgroundColor"]) >= 3


def test_labels_turn_inward_at_the_edges():
    words = ["acknowledgement", "b", "reportedly"]
    _, sides = plane.place_labels(words, np.array([[0, 0], [150, 60], [300, 0]]))
    assert sides == ["middle right", "top center", "middle left"]
