"""Which words are used differently in two texts, or in several periods, beyond chance."""
