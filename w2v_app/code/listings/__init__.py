"""For each view, the functions that computed it, in reading order. They follow the run."""
