"""What can be learned from a set of vectors: scores, projections, explanations, comparisons."""
