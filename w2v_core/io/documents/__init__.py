"""Files, folders and Python objects as the documents of a corpus."""
