"""A folder for each page, and in it a module or a folder for each view."""
