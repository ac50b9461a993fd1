"""The views of the This vs real page."""
