"""How large a vector or model file may be."""

from dataclasses import dataclass

from w2v_core.errors import InputError, byte_size

MAX_DIM = 20_000
MAX_WORD_BYTES = 1_000
MAX_LINE_BYTES = 1 << 20
MAX_VALUE = 1e30  # Above this, a dot product may overflow float32.
MAX_ZIP_MEMBERS = 1_000
FEWER_WORDS = "Open only its first words, which are the commonest (--first on the command line)."


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The most words, numbers (words × dimensions) and unpacked bytes of one file."""

    words: int
    numbers: int
    unpacked: int

    def within(self, most_bytes: int | None) -> "Limits":
        """These limits, lowered for a file of `most_bytes`. Short rows cost mostly their words."""
        if most_bytes is None:
            return self
        return Limits(
            words=min(self.words, 30_000 + most_bytes // 100),
            numbers=min(self.numbers, most_bytes),
            unpacked=min(self.unpacked, most_bytes),
        )

    def check_size(self, size: int) -> None:
        """Refuse so many unpacked bytes if they are too many."""
        if size > self.unpacked:
            limit = byte_size(self.unpacked)
            raise InputError(f"It is past the limit of {limit} once unpacked. {FEWER_WORDS}")

    def check(self, words: int, dim: int) -> None:
        """Refuse a table of this shape if it is too large."""
        if not 1 <= dim <= MAX_DIM:
            raise InputError(
                f"Its vectors have {dim:,} dimensions, and 1 to {MAX_DIM:,} can be opened. "
                "Check that it is a file of word vectors."
            )
        if words > self.words or words * dim > self.numbers:
            most = min(self.words, self.numbers // dim)
            raise InputError(
                f"It is too large: the limit is {most:,} words of {dim:,} dimensions, and it "
                f"holds or promises at least {words:,}. {FEWER_WORDS}"
            )


FILE = Limits(words=10_000_000, numbers=1_500_000_000, unpacked=20_000_000_000)
UPLOAD = Limits(words=2_000_000, numbers=100_000_000, unpacked=1_200_000_000)
