"""Text from files or from a program, made into a Corpus.

read.py       read_corpus and read_text: what kind of source was given
builder.py    documents and their columns gathered, one file after another
metadata.py   columns from a file's path, or from a table such as metadata.csv
in_memory.py  lists of sentences or of tokens, and pandas tables
"""
