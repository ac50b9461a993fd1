"""The formats that are read and written. The `.w2v` format is in ../model_file.py.

    documents/      text files, folders, lists and DataFrames → Corpus
    formats/        the text inside PDF, Word, HTML, TEI, subtitles and the like
    tables/         CSV, JSON, workbooks, Parquet: the header row, and which column holds the text
    vectors/        word2vec, GloVe, fastText .vec, CSV and Embedding Projector files ↔ Vectors
    questions/      analogy questions and scored word pairs
    word_lists.py   stop lists and spelling variants
    spreadsheet.py  CSV for Excel, guarded against formula injection

Every reader keeps to three rules. Whatever is not read is named in a note. Of two plausible
readings neither is taken, and the refusal names both. What a file expands to is counted against
the limits before it is made.
"""
