"""How good are some vectors? Analogies, word similarity, and stability under resampling."""
