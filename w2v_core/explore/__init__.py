"""What do some vectors say of a word? Neighbors, contexts, sentences, axes and maps."""
