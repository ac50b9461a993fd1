"""The Analogies page: one analogy, the same over many seeds, and accuracy on a question set."""
