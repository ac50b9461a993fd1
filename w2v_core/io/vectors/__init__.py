"""Vector files: word2vec, GloVe, fastText, CSV, Parquet, NumPy and the Embedding Projector's.

load.py            load_vectors: the contents, not the name, choose the reader
layout.py          the format, separator and dimensions, from a file's first lines
table_layout.py    in a table, which line is the header and which columns are dimensions
records.py         a word and its numbers at a time, as text or binary
projector.py       the Embedding Projector's two files
fasttext_files.py  fastText's own .bin, with its n-grams
parquet_files.py   columns, or a list in a cell; imported only for such a file
numpy_files.py     .npy and .npz; row_words.py reads the list of their words
builder.py         the words and rows gathered and checked
save.py            save_vectors: each format written, and which files it may replace
"""
