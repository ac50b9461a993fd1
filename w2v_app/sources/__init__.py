"""Built-in and downloaded data."""
