"""Other programs' vector files: word2vec, GloVe, tables and the Embedding Projector."""
