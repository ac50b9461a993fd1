"""Text from files or from a program, made into a Corpus.

read.py       read_corpus and read_text: what kind of source was given
from_files.py files of every kind, and a record of what came of each
builder.py    documents and their columns gathered, one after another
metadata.py   columns from a file's path, or from a table such as metadata.csv
in_memory.py  lists of sentences or of tokens, and pandas tables
"""
