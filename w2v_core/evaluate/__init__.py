"""How good are some vectors?

analogy.py     3CosAdd and 3CosMul: one analogy query, or thousands at once
scoring.py     accuracy on a set of analogies, and correlation on word similarity
bootstrap.py   training again on resampled text
stability.py   which of a word's neighbors survive that
"""
