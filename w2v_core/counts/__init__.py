"""Word vectors by counting, in three steps.

cooccurrence.py   the word-by-word matrix of counts, and one-hot vectors
weighting.py      pointwise mutual information: PMI, PPMI, shifted PPMI
svd.py            the truncated singular value decomposition
"""
