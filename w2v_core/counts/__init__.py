"""Vectors by counting: one-hot, co-occurrence, PPMI and the SVD."""
