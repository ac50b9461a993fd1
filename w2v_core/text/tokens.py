"""Tokenizing and normalizing: what is a word, and which differences of spelling are ignored."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from string import punctuation

import numpy as np
import regex

from w2v_core.errors import InputError
from w2v_core.limits import MAX_WORD_LENGTH
from w2v_core.options import Options, option

PHRASE_JOINER = "_"

# Scripts written without spaces: each character, with its marks, is a token.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Yi}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_RUN = rf"(?:{_LETTER}\p{{M}}*+)++"
# Apostrophe, hyphen, underscore, the zero-width joiners, and their Catalan and Hebrew kin.
_JOINER = r"(?:['_·׳״-]|[\u200c\u200d]\p{M}*|(?<=\d)[.,](?=\d))"
_WORD = regex.compile(
    rf"(?:[{_LETTER}&&\p{{LC}}]\.){{2,20}}+(?!{_LETTER})"  # u.s., e.g.
    rf"|{_RUN}(?:{_JOINER}{_RUN})*+"
    r"|[\p{L}\p{N}]\p{M}*+",
    regex.V1,
)
_CHARACTER = regex.compile(r"[\p{L}\p{N}]\p{M}*+")
_INVISIBLE = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cc}\u0640]--[\u200c\u200d\s]]", regex.V1
)
# Ligatures, long s, and wide, narrow or styled forms of ordinary letters.
_OTHER_FORM = regex.compile(r"[ſĲĳ\ufb00-\ufdff\ufe70-\uffef\U0001d400-\U0001d7ff]+")
# No script stacks so many marks on a letter, and sorting them takes quadratic time.
_MANY_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_LOOK_ALIKES = str.maketrans("’‘ʼ‐‑", "'''--")


def clean(text: str) -> str:
    """Unicode NFC, without invisible characters, and with ligatures and look-alikes made plain."""
    if text.isascii() and text.isprintable():
        return text
    text = _INVISIBLE.sub("", text).translate(_LOOK_ALIKES)
    text = _OTHER_FORM.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", _MANY_MARKS.sub(r"\1", text))


@dataclass(frozen=True, kw_only=True)
class Reading(Options):
    """How text becomes tokens."""

    tokens: str = option(
        "words",
        "Tokens",
        "words: leave out punctuation and find the sentences. spaces: split at spaces only, "
        "one sentence a line. chars: each letter or digit is a token. given: like spaces, and "
        "no character is changed.",
        choices=("words", "spaces", "chars", "given"),
    )
    keep_case: bool = option(False, "Keep case", "Treat King and king as different words.")
    lines: bool = option(
        False, "One sentence a line", "End a sentence at each line break, and nowhere else."
    )
    variants: tuple[str, ...] = option(
        (),
        "Spelling variants",
        "Spellings to read as another, each a pair of words such as 'colour color'.",
    )
    rules: int = option(
        2,
        "Reading rules",
        "1 reads as release 0.2 did, for the models that it saved: markup is not mended, and no "
        "language is detected.",
        low=1,
        high=2,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tokens == "given":
            object.__setattr__(self, "keep_case", True)
        self._standard  # noqa: B018  A faulty table is refused now, not at first use.

    @property
    def is_prose(self) -> bool:
        """Whether sentences are found by their stops. Otherwise each line is one."""
        return self.tokens in ("words", "chars") and not self.lines

    def split(self, text: str) -> list[str]:
        """The tokens of a text, in order."""
        tokens = self._split(text)
        return [self._standard.get(token, token) for token in tokens] if self.variants else tokens

    def are_tokens(self, pieces: Sequence[str]) -> np.ndarray:
        """A quick test for pieces that `split` would leave as they are. It may miss some."""
        letters = "0-9a-zA-Z" if self.keep_case else "0-9a-z"
        longest = 1 if self.tokens == "chars" else MAX_WORD_LENGTH
        token = "(?s).+" if self.tokens == "given" else f"[{letters}]{{1,{longest}}}"
        plain = np.fromiter(map(re.compile(token).fullmatch, pieces), bool)
        if self.variants:
            plain &= ~np.fromiter(map(self._standard.__contains__, pieces), bool)
        return plain

    def normalize(self, word: str) -> str:
        """A typed word as the corpus has it. Several words become a phrase: new_york."""
        if self.tokens == "given":
            return self._standard.get(word, word)
        parts = PHRASE_JOINER.join(self.split(word)).split(PHRASE_JOINER)
        return PHRASE_JOINER.join(self._standard.get(part, part) for part in parts) or word.strip()

    def _split(self, text: str) -> list[str]:
        if self.tokens == "given":
            return text.split()
        if (
            self.tokens == "words"
            and (bare := text.strip(punctuation)).isalnum()
            and bare.isascii()
        ):
            return [bare if self.keep_case else bare.lower()]  # A shortcut for most of English.
        text = clean(text)
        if not self.keep_case:
            text = unicodedata.normalize("NFC", text.replace("İ", "i").lower())
        if self.tokens == "chars":
            return _CHARACTER.findall(text)
        if self.tokens == "spaces":
            return text.split()
        return _WORD.findall(text)

    @cached_property
    def _standard(self) -> dict[str, str]:
        """Variant → standard spelling, with chains (a → b → c) followed to their end."""
        table: dict[str, str] = {}
        for pair in self.variants:
            sides = [self._split(side) for side in pair.split()]
            if [len(side) for side in sides] != [1, 1]:
                raise InputError(
                    f"The spelling variant {pair!r} is not two single tokens. "
                    "Give the variant and then its standard spelling, as in 'colour color'."
                )
            [variant], [standard] = sides
            if variant != standard and table.setdefault(variant, standard) != standard:
                raise InputError(
                    f"{variant!r} has two standard spellings, {table[variant]!r} and "
                    f"{standard!r}. Keep one."
                )
        for variant in table:
            chain = {variant}
            while table[variant] in table:
                if table[variant] in chain:
                    raise InputError(
                        f"The spelling variants of {variant!r} go round in a circle. "
                        "Choose one standard spelling."
                    )
                chain.add(table[variant])
                table[variant] = table[table[variant]]
        return table
