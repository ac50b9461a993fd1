"""What differs between two sets of vectors, or between texts, groups and periods?

agreement.py   two sets of vectors: the overlap of their neighbors
alignment.py   orthogonal Procrustes, which makes them comparable

change.py      texts: the way in. It draws on the rest, in this order
sides.py       which documents are compared with which
units.py       what counts as one witness
uses.py        a vector for each use of a word
regression.py  one word's statistic, effect and interval
scan.py        that test on all common words
named.py       that test on a word that is named, with its neighbors and sentences
keyness.py     the words that arrive or vanish
methods.py     what was done, as a paragraph for a paper
"""
