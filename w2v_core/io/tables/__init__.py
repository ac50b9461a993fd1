"""CSV, JSON and workbooks as records, with every row accounted for."""
