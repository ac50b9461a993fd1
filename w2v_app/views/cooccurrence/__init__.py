"""The views of the Co-occurrence & SVD page."""
