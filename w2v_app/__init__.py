"""Everything that faces a person: the pages' parts and the command line."""
