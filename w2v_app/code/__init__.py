"""Show the code: for each view, the source that computed it and the lines that repeat it."""
