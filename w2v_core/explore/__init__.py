"""What do some vectors say of a word?

neighbors.py         nearest neighbors, a random baseline for their cosines, and vector lengths
contexts.py          the shared contexts that make two words close
concordance.py       a word's sentences (keyword in context)
sentence_search.py   sentence embeddings, and search by them
axes.py              semantic axes, such as he–she
word_map.py          PCA and t-SNE maps, with clusters
"""
