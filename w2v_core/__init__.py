"""Word vectors in plain numpy."""
