"""From files to token ids, a vocabulary, and the pairs that a model sees."""
