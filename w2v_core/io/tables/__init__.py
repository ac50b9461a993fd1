"""Tables of documents: each row is one, a column holds its text, and the others are its metadata.

csv_files.py     CSV and TSV: which separator, and whether cells are quoted
json_files.py    JSON and JSON Lines, nested or in any of pandas' layouts
xlsx_files.py    Excel workbooks
xls_files.py     older Excel and OpenDocument workbooks
parquet_files.py Parquet
rows.py          the rows of text that the last three give
table.py         the records that every format is turned into
header_row.py    which row names the columns
text_column.py   which column holds the text
column_types.py  columns of words or of numbers, for tables of vectors and of questions
"""
