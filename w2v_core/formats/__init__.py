"""Vector files, the model file and tables for spreadsheets."""
