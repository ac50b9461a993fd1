"""The views of the Corpus & pairs page."""
