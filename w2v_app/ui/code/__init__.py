"""Show the code."""
