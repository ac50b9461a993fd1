"""Results as one HTML file that opens offline, with the commands that reproduce them."""
