"""Detecting a language, and what it changes."""

import random

import pytest

import w2v_core as w2v
from w2v_core import InputError, concordance, read_corpus, read_text, stop_list
from w2v_core.files.streams import Upload
from w2v_core.methods import filter_sentence, reading_sentence
from w2v_core.model import model_to_bytes
from w2v_core.text.corpus import pooled
from w2v_core.text.function_words import FUNCTION_WORDS
from w2v_core.text.stop_words import built_in_part, function_words, list_note
from w2v_core.text.tokens import Reading

TEXTS = {
    "en": "The ferry leaves at dawn, and the gulls follow it out of the harbor.",
    "fr": "L’eau est froide. Il regarde l'eau du port. Aujourd'hui qu'il neige, j'évite l'eau.",
    "de": "Die Fähre legt früh ab, und wir sind für eine Stunde auf dem Wasser, das nicht ruht.",
    "it": "L'acqua del porto è fredda, e la barca dell'uomo non parte più perché c'è vento.",
    "tr": "Işık yandı. Bu ışık sarı. IŞIK SÖNDÜ. İnce bir ip ve ince bir dal.",
    "ru": "Паром уходит на рассвете, и мы уже были там, когда он только ещё стоял у причала.",
    "he": 'החייל של צה"ל קרא את עיתון ״הארץ״ ואמר ל"חבר" כי צה״ל גדול.',
    "zh": "我们喜欢学习中文。国王统治国家，学生在学校学习历史。",
    "ja": "私は学校で日本語を勉強します。",
    "th": "ฉันชอบกินข้าวที่โรงเรียน",
}


def counts(text, **reading):
    corpus = read_text(text, **reading)
    return dict(zip(corpus.words, corpus.counts.tolist(), strict=True))


def saved_and_opened(corpus):
    model = w2v.train(corpus, w2v.SkipGram(dim=3, epochs=1, min_count=1, subsample=0))
    return w2v.load_model(Upload("m.w2v", model_to_bytes(model)))


@pytest.mark.parametrize("language", TEXTS)
def test_the_language_is_detected(language):
    for text in (TEXTS[language], f"{TEXTS[language]}\n" * 400):
        corpus = read_text(text)
        assert corpus.reading.language == corpus.detection.language == language
    assert corpus.all_notes[-1].startswith("Detected the language")


@pytest.mark.parametrize(
    "text",
    [
        "Men die. Man, war! Den hat. Also, gut bin.",
        "L'Oreal hired D'Arcy. O'Neil met d'Artagnan. I DID IT.",
        "We had a café au lait, à la carte, and an hors d'oeuvre in Las Vegas.",
        "Erdoğan met Işık in İstanbul. I think that it went well.",
        "a b c d e f g h i j k l m n o p",
        "do re mi fa so la ti do",
        "The word for king is 国王, and it is short.",
    ],
)
def test_english_is_never_taken_for_another_language(text):
    assert read_text(text).reading.language in ("en", "none")
    assert counts(text) == counts(text, language="en")


def test_a_short_or_mixed_text_says_so():
    assert "too short" in read_text("国王统治国家。").detection.note
    mixed = read_text(f"{TEXTS['fr']} {TEXTS['de']} " * 20)
    assert (mixed.reading.language, set(mixed.detection.rivals)) == ("none", {"fr", "de"})
    assert read_text(TEXTS["fr"], language="German").detection is None


def test_a_part_in_another_language_is_named():
    english = (
        "It was late, and I had not seen them for a while. If they are in, we will go to her. "
    )
    german = f"{TEXTS['de']} Sie ist aber nicht mit ihm, weil er sich von dem Boot entfernt. "
    found = read_text(english * 80 + german * 15).detection
    assert (found.language, found.rivals) == ("en", ("de",))
    assert "Part of the text seems to be German" in found.note
    assert read_text(english * 80).detection.rivals == ()
    turkish = read_text(f"{TEXTS['tr']} Ama o da bu gün için çok değil. " * 80 + english * 15)
    assert turkish.detection.rivals == ("tr", "en")
    assert {"it", "if"} <= set(turkish.words)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("fr", {"eau": 3, "l": 3, "aujourd'hui": 1, "il": 2, "évite": 1}),
        ("it", {"acqua": 1, "dell": 1, "uomo": 1, "è": 2}),
        ("tr", {"ışık": 3, "ince": 2}),
        ("he", {'צה"ל': 2, "הארץ": 1, "חבר": 1}),
        ("zh", {"学习": 2, "国王": 1, "学校": 1}),
        ("ja", {"学校": 1, "勉強": 1}),
        ("th", {"ชอบ": 1, "ข้าว": 1}),
    ],
)
def test_words_by_language(language, expected):
    assert counts(TEXTS[language]).items() >= expected.items()


def test_french_words_that_hold_an_apostrophe_stay_whole():
    words = ["quelqu'un", "c'est-à-dire", "chef-d'œuvre", "presqu'île", "don't"]
    assert Reading(language="fr").split(" ".join(words)) == words


@pytest.mark.parametrize(
    ("language", "lemmas", "typed", "word", "written"),
    [
        ("fr", False, "L’Eau", "eau", "L’eau"),
        ("fr", True, "regardaient", "regarder", "regarde"),
        ("tr", False, "IŞIK", "ışık", "Işık"),
        ("he", False, "צה״ל", 'צה"ל', 'צה"ל'),
        ("zh", False, "学习", "学习", "学习"),
        ("en", True, "Gulls", "gull", "gulls"),
    ],
)
def test_a_typed_word_is_read_as_the_text_was(language, lemmas, typed, word, written):
    corpus = read_text(TEXTS[language], lemmas=lemmas)
    model = saved_and_opened(corpus)
    assert model.source.reading == corpus.reading
    assert model.vectors.spelling(typed) == word
    assert concordance(corpus, typed).lines[0].match == written
    assert model.vectors.embed([typed]).any()


def test_typed_chinese():
    corpus = read_text(TEXTS["zh"])
    assert concordance(corpus, "国*").lines[0].match == "国王"
    assert concordance(corpus, "学习历史").lines[0].match == "学习历史"
    with pytest.raises(InputError, match="several words: 学习, 历史"):
        saved_and_opened(corpus).vectors.neighbors("学习历史")
    assert counts(TEXTS["zh"], variants={"国王": "国家"})["国家"] == 2


def test_lemmas_merge_forms_and_sentences_keep_them():
    text = "“Mice,” he said, went home. A mouse goes to the colours of Kings."
    corpus = read_text(text, lemmas=True, variants={"colour": "color"})
    assert {"mouse", "go", "color", "king"} <= set(corpus.words)
    assert [line.match for line in concordance(corpus, "mouse").lines] == ["Mice", "mouse"]
    assert concordance(corpus, "colo*").lines[0].match == "colours"
    assert {"Mouse", "mouse", "King"} <= counts(text, lemmas=True, keep_case=True).keys()


@pytest.mark.parametrize(
    ("text", "reading", "message"),
    [
        (TEXTS["zh"], {"lemmas": True}, "no lemmas for Chinese"),
        ("kings queens", {"lemmas": True}, "Lemmas need a language.*too short"),
        ("kings", {"lemmas": True, "tokens": "chars"}, "characters have no lemmas"),
        ("kings", {"language": "Klingon"}, "Klingon.* not known"),
    ],
)
def test_refusals(text, reading, message):
    with pytest.raises(InputError, match=message):
        read_text(text, **reading)


def test_our_stop_lists_are_spelled_as_tokens_and_hold_no_content_words():
    for language in FUNCTION_WORDS.keys() - {"zh"}:
        words = stop_list(language)
        assert tuple(map(Reading(language=language).normalize, words)) == words
    assert not {"état", "droit", "jahr", "menschen"} & {*stop_list("French"), *stop_list("de")}
    assert "être" in function_words(Reading(language="fr", lemmas=True))


def test_a_borrowed_stop_list_says_what_it_is():
    words = w2v.WordFilter(stop_words=(*stop_list("sv"), "färja"))
    assert built_in_part(words.stop_words) == ("sv", ("färja",))
    assert "Stopwords ISO's Swedish list" in filter_sentence(words)
    assert "content words" in list_note("sv")
    with pytest.raises(InputError, match="no built-in stop list for Welsh"):
        stop_list("cy")


def test_an_elided_stop_word_stops_its_function_words_only():
    stopped = w2v.WordFilter(min_count=1, stop_words=("qu'il", "l'eau"))
    left_out = w2v.make_stream(read_text(TEXTS["fr"]), stopped).vocabulary.left_out
    assert left_out.keys() == {"qu", "il", "l"}


def test_the_methods_name_the_language_and_the_lemmas():
    said = reading_sentence(read_text(TEXTS["fr"], lemmas=True).reading)
    assert "read as French; elided words were split off; words were replaced by their lem" in said


def test_two_sides_are_read_alike():
    french, short = read_text(TEXTS["fr"]), read_corpus(["L'eau dort."])
    assert short.words == ("dort", "l'eau")
    both = pooled(short, french)
    assert (both.reading.language, both.counts[both.index["eau"]]) == ("fr", 4)
    with pytest.raises(InputError, match=r"as French and .* as German"):
        pooled(french, read_text(TEXTS["de"]))


def test_a_side_that_has_changed_since_is_not_read_again():
    short = read_corpus(sentences := ["L'eau dort."])
    sentences.append("Le port aussi.")
    with pytest.raises(InputError, match="has changed since"):
        pooled(short, read_text(TEXTS["fr"]))


def test_a_model_of_release_0_2_0_keeps_its_rules_and_finds_its_text(repository):
    """Never write the model again: that release made it from that text."""
    model = w2v.load_model(repository / "tests/files/vectors/version-1-french.w2v")
    assert {"l'eau", "amp", "https", "br", "cafã"} <= set(model.vectors.words)
    assert model.vectors.normalize("L’Eau") == "l'eau"
    assert "eau" not in model.vectors

    today = read_corpus(repository / "tests/files/text/harbor-fr.txt")
    assert {"eau", "café", "😀"} <= set(today.words)
    assert model.source.require(today).fingerprint == model.source.fingerprint
    assert w2v.search_sentences(today, model, "l'eau").n_keyword == 2
    assert not model.source.matches(read_text(TEXTS["fr"]))


def test_compare_puts_the_function_words_of_the_texts_language_last():
    choose = random.Random(0)

    def side(topic, name):
        """`dans` moves to another topic altogether, and `port` in part."""
        lines = []
        for _ in range(900):
            of = choose.choice("ab")
            words = [f"{of}{choose.randrange(30)}" for _ in range(6)]
            has_port = choose.random() < (0.6 if of == topic else 0.2)
            moved = ["dans"] * (of == topic) + ["port"] * has_port
            lines.append(" ".join([*words[:3], *moved, *words[3:]]))
        return read_text("\n".join(lines), name=name, language="fr")

    found = w2v.compare(side("a", "A"), side("b", "B"), control=w2v.Control(random_splits=200))
    changed = {each.word: each.score for each in found.changed}
    assert changed["dans"] > changed["port"]
    assert list(changed)[-1] == "dans"
