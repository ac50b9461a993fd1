"""Where app.py, pages/ and .streamlit/ are: inside this package in a wheel, else beside it."""

from pathlib import Path

_PACKAGED = Path(__file__).parent / "site"
APP_FOLDER = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[1]
