"""A vector for a whole text, for `Vectors.embed` and for Search by meaning.

texts.py  new texts as tokens, by the rules that the vectors' own text was read with
sif.py    the weighted sum of their words' vectors
"""
