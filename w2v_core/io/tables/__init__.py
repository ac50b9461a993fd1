"""Tables of documents: each row is one, a column holds its text, and the others are its metadata.

csv_files.py     CSV and TSV: which separator, and whether cells are quoted
json_files.py    JSON and JSON Lines, nested or in any of pandas' layouts
xlsx_files.py    Excel workbooks
table.py         the records that those three give
header_row.py    which row names the columns
text_column.py   which column holds the text
column_types.py  columns of words or of numbers, for tables of vectors and of questions
"""
