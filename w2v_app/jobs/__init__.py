"""Slow work: who runs it, who waits for it, and who keeps its results."""
