"""How much text is read. docs/text.md states the same figures."""

MAX_FILES = 100_000
MAX_UPLOAD_BYTES = 200_000_000  # all the uploads of one corpus, as sent
MAX_UPLOAD_UNPACKED_BYTES = 500_000_000  # the same, once unpacked
MAX_UNPACKED_BYTES = 8_000_000_000  # files named by path, once unpacked
MAX_TABLE_BYTES = 1_000_000_000  # one table, which is read whole
MAX_RUN_BYTES = 10_000_000  # text with no space, line break or 。！？ in it
MAX_WORD_LENGTH = 100  # characters; a longer one is left out, with a note
