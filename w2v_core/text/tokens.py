"""Tokenizing and normalizing: what is a word, and which differences of spelling are ignored."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from string import punctuation
from typing import Any

import numpy as np
import regex

from w2v_core.errors import InputError, quoted
from w2v_core.limits import MAX_WORD_LENGTH
from w2v_core.options import Options, option
from w2v_core.text import languages
from w2v_core.text.languages import AUTO, NONE
from w2v_core.text.mending import Mender

PHRASE_JOINER = "_"
UNRECORDED: dict[str, Any] = {"rules": 1}  # The models and links of release 0.2 do not say.
SKIPPABLE = ("dates", "line-numbers", "names", "numbers")
NUMBER = re.compile(r"[\W_]*+\d[\d\W_]*+")  # a token with digits and no letter
SEPARATOR = re.compile(r"[,;|\t]")  # of items, where tokens are `commas`
WILDCARD = "\ua66e"  # stands in for a typed star: a letter with no case, which no language uses

# Scripts written without spaces: each character is a token, unless the language is such a one.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Yi}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]"
_RUN = rf"(?:{_LETTER}\p{{M}}*+)++"
# Apostrophe, hyphen, underscore, the zero-width joiners, and their Catalan and Hebrew kin.
_JOINER = r"(?:['_·׳״-]|[\u200c\u200d]\p{M}*|(?<=\d)[.,](?=\d))"
_SPACED_WORD = (
    rf"(?:[{_LETTER}&&\p{{LC}}]\.){{2,20}}+(?!{_LETTER})"  # u.s., e.g.
    rf"|{_RUN}(?:{_JOINER}{_RUN})*+"
)
_UNSPACED_RUN = rf"(?:[[\p{{L}}\p{{N}}]&&[{_UNSPACED}]]\p{{M}}*+)++"
_CHARACTER = r"[\p{L}\p{N}]\p{M}*+"
# A flag, or pictures with their skin tones, joined into one. © and ↔ are signs, and no pictures.
_PICTURE = r"[\p{Emoji_Presentation}[\p{Emoji}--[\x00-\u25ff〰〽]]]\p{Emoji_Modifier}?"
_EMOJI = rf"\p{{Regional_Indicator}}{{2}}|{_PICTURE}(?:\u200d{_PICTURE}){{0,9}}"
_IN_PATH = rf"[[!-~\p{{L}}\p{{N}}\p{{M}}]--[<>\"()\[\]{_UNSPACED}]]"
_ADDRESS = (
    rf"(?i)(?:(?:(?:https?|ftp)://|(?<![a-z0-9])www\.(?=\w))(?:{_LETTER}|[.:@%_-](?!\.))*+"
    r"|pic\.twitter\.com(?=/)"  # which posts append with no space
    r"|(?<![a-z0-9])(?![a-z0-9.-]{0,99}pic\.twitter\.)(?:[a-z0-9-]{1,63}+\.){1,4}"
    r"(?-i:com|org|net|edu|gov|io|co|ly|be|gl|me|tv)(?=/))"  # not ASP.NET/Java
    rf"(?:[/?#](?:\({_IN_PATH}*+\)|\[{_IN_PATH}*+\]|{_IN_PATH})*+)?"
    r"|(?<![a-z0-9._+-])[a-z0-9._+-]{1,64}+@(?:[a-z0-9-]{1,63}+\.){1,4}[a-z]{2,20}+"
)
_INVISIBLE = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cc}\u0640]--[\u200c\u200d\s]]", regex.V1
)
# Ligatures, long s, and wide, narrow or styled forms of ordinary letters.
_OTHER_FORM = regex.compile(r"[ſĲĳ\ufb00-\ufdff\ufe70-\uffef\U0001d400-\U0001d7ff]+")
# No script stacks so many marks on a letter, and sorting them takes quadratic time.
_MANY_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_LOOK_ALIKES = str.maketrans("’‘ʼ‐‑", "'''--")


@cache
def _any_of(*patterns: str) -> regex.Pattern[str]:
    """Compiled at first use, since most texts need few of these."""
    return regex.compile("|".join(patterns), regex.V1)


def without_addresses(text: str) -> str:
    """The text without its URLs and e-mail addresses, whose parts are no words."""
    may_have = "." in text and ("/" in text or "@" in text or "ww." in text or "WW." in text)
    return _any_of(_ADDRESS).sub(" ", text) if may_have or "://" in text else text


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
        "no character is changed. commas: each line is a list of items between commas.",
        choices=("words", "spaces", "chars", "given", "commas"),
    )
    keep_case: bool = option(False, "Keep case", "Treat King and king as different words.")
    lines: bool = option(
        False, "One sentence a line", "End a sentence at each line break, and nowhere else."
    )
    language: str = option(
        AUTO,
        "Language",
        "The text's language, such as fr or French, for its words, stop list and lemmas. auto "
        "detects it, and none uses no language's own rules.",
    )
    lemmas: bool = option(
        False, "Lemmas", "Merge the forms of a word: read kings as king, and went as go."
    )
    variants: tuple[str, ...] = option(
        (),
        "Spelling variants",
        "Spellings to read as another, each a pair of words such as 'colour color'.",
    )
    skip: str = option(
        "",
        "Skip",
        "What is no part of the text, with commas between: dates (and times), line-numbers and "
        "speakers' names at the start of a line; numbers anywhere.",
    )
    skip_lines: tuple[str, ...] = option(
        (),
        "Lines to skip",
        "Whole lines that are no part of the text. Case and figures make no difference.",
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
        if unknown := sorted(self.skipped.difference(SKIPPABLE)):
            raise InputError(
                f"Skip takes {', '.join(SKIPPABLE)}, with commas between, not {quoted(unknown[0])}."
            )
        object.__setattr__(self, "skip", ",".join(k for k in SKIPPABLE if k in self.skipped))
        if not all(line.strip() for line in self.skip_lines):
            raise InputError("A line to skip is empty. Give its words, or leave it out.")
        language = languages.code_of(self.language)
        object.__setattr__(
            self, "language", NONE if (language, self.rules) == (AUTO, 1) else language
        )
        if self.lemmas and self.tokens == "chars":
            raise InputError("Single characters have no lemmas. Choose words, or turn lemmas off.")
        if self.lemmas and self.language != AUTO:
            languages.require_lemmas(self.language)
        if self.language != AUTO or not _any_of(_UNSPACED_RUN).search("".join(self.variants)):
            self._standard  # noqa: B018  A faulty table is refused now, not at first use.

    @cached_property
    def skipped(self) -> frozenset[str]:
        """The kinds that `skip` names."""
        return frozenset(self.skip.lower().replace(",", " ").split())

    @property
    def is_prose(self) -> bool:
        """Whether sentences are found by their stops. Otherwise each line is one."""
        return self.tokens in ("words", "chars") and not self.lines

    @property
    def mends(self) -> bool:
        """Whether markup and twice-encoded characters are mended, and addresses left out."""
        return self.rules > 1 and self.tokens in ("words", "chars")

    def reads_like(self, other: "Reading") -> bool:
        """Whether any text gives the same tokens both ways. Most languages change none."""
        has_rules = any(map(languages.has_own_rules, (self.language, other.language)))
        if self.lemmas or (has_rules and self.tokens != "given"):
            return self == other
        return replace(self, language=other.language) == other

    def split(self, text: str) -> list[str]:
        """The tokens of a text, in order."""
        tokens = self.forms(text)
        if "numbers" in self.skipped:
            tokens = [token for token in tokens if not NUMBER.fullmatch(token)]
        return list(map(self._merged, tokens)) if self.variants or self.lemmas else tokens

    def are_tokens(self, pieces: Sequence[str]) -> np.ndarray:
        """A quick test for pieces that `split` would leave as they are. It may miss some."""
        if self.lemmas:
            return np.zeros(len(pieces), bool)
        letters = "0-9a-zA-Z" if self.keep_case else "0-9a-z"
        longest = 1 if self.tokens == "chars" else MAX_WORD_LENGTH
        token = "(?s).+" if self.tokens == "given" else f"[{letters}]{{1,{longest}}}"
        plain = np.fromiter(map(re.compile(token).fullmatch, pieces), bool)
        if self.variants:
            plain &= ~np.fromiter(map(self._standard.__contains__, pieces), bool)
        if "numbers" in self.skipped:
            plain &= ~np.fromiter(map(NUMBER.fullmatch, pieces), bool)
        return plain

    def normalize(self, word: str) -> str:
        """A typed word as the corpus has it. Several words become a phrase: new_york."""
        if self.tokens == "given":
            return self._merged(word)
        if WILDCARD in word and self.language in languages.UNSPACED:
            return PHRASE_JOINER.join(self._folded(word).split())  # Half a word cannot be broken.
        tokens = self.split(Mender().mended(word) if self.mends else word)
        parts = PHRASE_JOINER.join(tokens).split(PHRASE_JOINER)
        return PHRASE_JOINER.join(self._standard.get(part, part) for part in parts) or word.strip()

    def forms(self, text: str) -> list[str]:
        """The tokens of a text, before variants and lemmas are merged."""
        if self.tokens == "given":
            return text.split()
        if (
            self.tokens == "words"
            and (bare := text.strip(punctuation)).isalnum()
            and bare.isascii()
            and self.language not in languages.DOTLESS_I
        ):
            return [bare if self.keep_case else bare.lower()]  # A shortcut for most of English.
        if self.tokens == "spaces":
            return self._folded(text).split()
        if self.tokens == "commas":
            items = (item.strip(' "').split() for item in SEPARATOR.split(self._folded(text)))
            return [PHRASE_JOINER.join(words) for words in items if words]
        text = self._folded(without_addresses(text) if self.mends else text)
        return _any_of(_CHARACTER).findall(text) if self.tokens == "chars" else self._words(text)

    def _folded(self, text: str) -> str:
        text = clean(text)
        if self.keep_case:
            return text
        if self.language in languages.DOTLESS_I:
            text = text.replace("I", "ı")
        return unicodedata.normalize("NFC", text.replace("İ", "i").lower())

    def _words(self, text: str) -> list[str]:
        language = self.language
        if "'" in text and language in languages.ELISIONS:
            text = _any_of(languages.ELISIONS[language]).sub(r"\1 ", text)
        emoji = (_EMOJI,) if self.mends and not text.isascii() else ()
        if language in languages.UNSPACED:
            is_unspaced = _any_of(_UNSPACED_RUN).match
            return [
                word
                for run in _any_of(_SPACED_WORD, _UNSPACED_RUN, *emoji).findall(text)
                for word in (languages.segmented(run, language) if is_unspaced(run) else [run])
            ]
        find = _any_of(_SPACED_WORD, _CHARACTER, *emoji).findall
        if language == "he":
            marked = _any_of(languages.GERSHAYIM).sub("״", text.replace("׳", "'"))
            return [word.replace("״", '"') for word in find(marked)]
        return find(text)

    def _merged(self, token: str) -> str:
        """Its standard spelling, and then that of its lemma."""
        token = self._standard.get(token, token)
        if self.lemmas and len(token) <= MAX_WORD_LENGTH:
            token = PHRASE_JOINER.join(map(self._lemma, token.split(PHRASE_JOINER)))
        return self._standard.get(token, token)

    def _lemma(self, word: str) -> str:
        """Where case is kept, a lemma begins in the case that its word does."""
        if len(word) < 2 or not word[0].isalpha() or WILDCARD in word or self.language == AUTO:
            return word
        found = self.forms(languages.lemma(word, self.language))
        if len(found) != 1 or found[0].lower() == word.lower():
            return word
        first = found[0][0]
        return (first.upper() if word[0].isupper() else first.lower()) + found[0][1:]

    @cached_property
    def _standard(self) -> dict[str, str]:
        """Variant → standard spelling, with chains (a → b → c) followed to their end."""
        table: dict[str, str] = {}
        for pair in self.variants:
            sides = [self.forms(side) for side in pair.split()]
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
