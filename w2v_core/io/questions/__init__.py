"""Evaluation sets: analogy questions, and word pairs with people's similarity scores.

read.py       read_questions and read_pairs: a file's lines, cut into cells
lines.py      titles, the header and the columns of words, in either kind of file
analogies.py  which columns hold a, b, c, d and the section
published.py  the layouts of BATS and MSR's set, which span several files
pairs.py      which columns hold the two words and the score
"""
