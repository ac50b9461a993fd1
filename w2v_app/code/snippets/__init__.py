"""For each view, a function that writes the lines that repeat it. One module a page."""
