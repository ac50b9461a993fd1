"""The `w2v` command."""
