"""Reading and writing: documents, tables, vector files, question files and the model file."""
