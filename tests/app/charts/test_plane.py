"""Words that stay text, and colors that can be seen."""

import tomllib

import numpy as np

from w2v_app.charts import plane, style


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
