"""From text to token ids, a vocabulary, and the (center, context) pairs that a model trains on.

tokens.py      what a word is: tokenizing, case folding, spelling variants
languages.py   what a language changes: word breaking, elision, case, lemmas
detection.py   language identification
mending.py     HTML tags and entities, and twice-encoded characters
lines.py       dates and names at the start of a line, lines to skip, lists of items
scanner.py     first pass: cut the text at white space, and number the distinct pieces
sentences.py   sentence segmentation
assemble.py    second pass: tokenize each distinct piece once, and make the Corpus
corpus.py      the Corpus: token ids, sentences and documents; selecting and pooling
preview.py     a look before training: sample sentences, and what seems misread
columns.py     the documents' metadata, and conditions such as year<1900
copies.py      near-duplicate detection
phrases.py     collocations joined into one token: new_york
vocabulary.py  min count and stop words; the stream of ids that a model reads
sampling.py    subsampling of frequent words, and the noise distribution
windows.py     the context window, fixed or dynamic
stop_words.py  the stop list of a language; function_words.py has our own lists
ragged.py      arithmetic on ragged arrays
"""
