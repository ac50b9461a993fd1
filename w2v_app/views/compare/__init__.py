"""The views of the Compare page.

opening.py                    what is shown before anything is chosen
two_models.py                 two sets of vectors
two_corpora.py, periods.py    two ways to divide a text into sides. They share the rest:
run.py                        the run, the order of its results, and its code
named_words.py                the words that are named beforehand, and their tests
scan.py                       all common words, and one that is picked from them
one_word.py                   a word's uses on each side: map, counts and sentences
"""
