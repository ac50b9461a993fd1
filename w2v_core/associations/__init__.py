"""What do a text's words go with, and could that be chance?

weat.py       two lists of words against two others: the Word Embedding Association Test
places.py     a word's place on an axis
growing.py    a word list, grown from seeds

lists.py      the words of a list that have a vector
evidence.py   what the text adds to its vectors: resamples, and an interval from them
groups.py     the same measure in each group or period, and whether they differ
cost.py       how long a test takes
"""
