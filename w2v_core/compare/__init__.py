"""What differs between two sets of vectors, two texts, or several periods?

alignment.py   orthogonal Procrustes, which makes two sets of vectors comparable
agreement.py   two sets of vectors: the overlap of their neighbors
change.py      texts or periods: the words whose use has changed. It draws on the next three
sides.py       which documents are compared with which
control.py     training on the real split and on random ones, and measuring each word's distance
noise.py       the null distribution of that distance
"""
