"""The languages that can be named, and what each changes about words.

Codes are those of ISO 639-1. Word breaking is ICU's, and lemmas are simplemma's.
"""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from w2v_core.errors import InputError, quoted

if TYPE_CHECKING:
    from simplemma import Lemmatizer

AUTO = "auto"  # to be detected; no corpus has this
NONE = "none"  # no language's own rules

_NAMES = """
af Afrikaans  ar Arabic  hy Armenian  az Azerbaijani  eu Basque  bn Bengali  br Breton  bg Bulgarian
my Burmese  ca Catalan  zh Chinese  hr Croatian  cs Czech  da Danish  nl Dutch  en English
eo Esperanto  et Estonian  fi Finnish  fr French  gl Galician  ka Georgian  de German  el Greek
gu Gujarati  ha Hausa  he Hebrew  hi Hindi  hu Hungarian  is Icelandic  id Indonesian  ga Irish
it Italian  ja Japanese  km Khmer  ko Korean  ku Kurdish  lo Lao  la Latin  lv Latvian
lt Lithuanian  mk Macedonian  ms Malay  ml Malayalam  mr Marathi  no Norwegian  fa Persian
pl Polish  pt Portuguese  ro Romanian  ru Russian  sk Slovak  sl Slovenian  so Somali  st Sotho
es Spanish  sq Albanian  sw Swahili  sv Swedish  tl Tagalog  th Thai  tr Turkish  uk Ukrainian
ur Urdu  vi Vietnamese  cy Welsh  yo Yoruba  zu Zulu
""".split()  # noqa: SIM905
NAMES = dict(sorted(zip(_NAMES[::2], _NAMES[1::2], strict=True), key=lambda pair: pair[1]))
_CODES = {name.lower(): code for code, name in NAMES.items()} | {"nb": "no", "iw": "he"}
_IN_SIMPLEMMA = {"no": "nb", "hr": "hbs"}
_in_use = threading.local()  # A reading holds its dictionary, though others push it from the cache.

UNSPACED = frozenset(["zh", "ja", "th", "lo", "km", "my"])  # written with no spaces between words
DOTLESS_I = frozenset(["tr", "az"])  # where the small form of I is ı

# A word that has lost its vowel, and the apostrophe that leans it on the next: l'eau, dell'acqua.
_START, _VOWEL = r"(?i)(?<![\p{L}\p{N}]['-]?)", r"(?=[aeiouyhàâäéèêëíìîïóòôöúùûüœæ\d])"
ELISIONS = {
    "fr": rf"{_START}(?!c'est-à)([cçdjlmnst]|(?:jus|lors|puis|quoi)?qu)'{_VOWEL}",
    "it": rf"{_START}(\p{{L}}{{0,12}}[bcdfghlmnprstvz])'{_VOWEL}",
    "ca": rf"{_START}([dlmnst])'{_VOWEL}",
}
# Hebrew marks an acronym with gershayim, typed as a quotation mark, before its last letter.
GERSHAYIM = r'(?<=[א-ת])["”](?=[א-ת](?:ים|ות|ית|י)?(?![א-ת]))'


def code_of(language: str) -> str:
    """The code for a language as people give it: fr, French, fr-CA."""
    typed = language.strip().lower().replace("_", "-").partition("-")[0]
    code = _CODES.get(typed, typed)
    if code not in NAMES and code not in (AUTO, NONE):
        raise InputError(
            f"The language {quoted(language)} is not known here. Give {NONE}, which suits any "
            f"language with spaces between its words, or one of {', '.join(sorted(NAMES))}."
        )
    return code


def has_own_rules(language: str) -> bool:
    """Whether its tokens may differ from those of any other language."""
    return language in UNSPACED | DOTLESS_I | ELISIONS.keys() | {"he"}


def segmented(run: str, language: str) -> list[str]:
    """The words in a run of letters that has no spaces, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, language))


def require_lemmas(language: str) -> None:
    """Refuse a language for which there is no dictionary of lemmas."""
    if language == NONE:
        raise InputError(
            "Lemmas need a language, and this text's is not known. Name it, as in --language en, "
            "or turn lemmas off."
        )
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if _IN_SIMPLEMMA.get(language, language) not in SUPPORTED_LANGUAGES:
        raise InputError(
            f"There are no lemmas for {NAMES[language]}. Turn lemmas off; to merge some forms, "
            "list them as spelling variants."
        )


def lemma(word: str, language: str) -> str:
    """The dictionary form of a word, judged without its sentence: mice → mouse."""
    if getattr(_in_use, "language", None) != language:
        _in_use.lemmatizer, _in_use.language = _lemmatizer(language), language
    return _in_use.lemmatizer.lemmatize(word, _IN_SIMPLEMMA.get(language, language))


@lru_cache(2)
def _lemmatizer(language: str) -> "Lemmatizer":
    """One for each language. Its dictionary stays packed, and still takes up to 60 MB."""
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    strategy = DefaultStrategy(dictionary_factory=StreamDictionaryFactory(cache_max_size=1))
    return Lemmatizer(cache_max_size=1 << 15, lemmatization_strategy=strategy)
