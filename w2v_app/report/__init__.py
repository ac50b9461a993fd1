"""Results told for a reader: as sentences and tables, and as one HTML file that opens offline."""
