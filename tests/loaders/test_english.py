import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.negation import denied, opposed
from kb_loaders.english.phrases import PhraseFinder, phrase_beginnings, phrase_spellings
from kb_loaders.english.sentences import LONGEST, sentence_around, sentences
from kb_loaders.english.tokens import tokenise, words


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The bug’s e-mail isn't here.", "The bug 's e-mail is n't here ."),
        ("At 5 o'clock, e.g. 3.5 km", "At 5 o'clock , e.g . 3.5 km"),
        ("'Well-to-do' dogs' HE'LL", "' Well-to-do ' dogs ' HE 'LL"),
    ],
)
def test_tokens(text, tokens):
    assert tokenise(text) == tokens.split()


def test_words_are_tokens_without_punctuation():
    assert words("A (small) bug's life!") == ["A", "small", "bug", "'s", "life"]


@pytest.mark.parametrize(
    "pair", ["stable unstable", "careful careless", "over-rate underrate", "toxic non-toxic"]
)
def test_opposed_words(pair):
    one, other = pair.split()
    assert opposed(one, other)
    assert opposed(other, one)


@pytest.mark.parametrize("pair", ["stable stable", "rule ruler", "form perform", "less fewer"])
def test_words_that_are_only_alike(pair):
    assert not opposed(*pair.split())


def test_sentences_end_at_stops_but_not_at_abbreviations():
    text = 'Dr. J. Smith left the U.S. Navy at 3.5 p.m. today. "Why?" She didn\'t. No.\n\nno stop'
    assert [text[s[0].start : s[-1].end] for s in sentences(text)] == [
        "Dr. J. Smith left the U.S. Navy at 3.5 p.m. today.",
        '"Why?"',
        "She didn't.",
        "No.",
        "no stop",
    ]


@given(st.text("ab A.,-'\n\u0301", max_size=400))
def test_sentences_hold_every_character_once_and_each_token_finds_its_own(text):
    found = list(sentences(text))
    assert "".join(text[t.start : t.end] for tokens in found for t in tokens) == "".join(
        text.split()
    )
    for tokens in found:
        assert 0 < len(tokens) <= LONGEST
        assert sentence_around(text, tokens[-1].start, tokens[-1].end) == tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("two Hot dogs", [([1, 2], ["hot dog.n"])]),
        ("a hot - dog stand", [([1, 2, 3], ["hot dog.n"])]),
        ("it took place", [([1, 2], ["take place.v"])]),
        ("a bull 's eye", [([1, 2, 3], ["bull's eye.n"])]),
        ("they called the wedding off", [([1, 4], ["call off.v"])]),
        ("they called him off the field", []),
        ("they called and drove off", []),
    ],
)
def test_phrases_are_found(text, expected):
    words = {"hot dog.n", "take place.v", "call off.v", "bull's eye.n", "take.v"}
    spellings, tokens = phrase_spellings(words), text.split()
    lemmatiser = Lemmatiser(words, {"take.v": ["took"]}).among(spellings)
    finder = PhraseFinder(lemmatiser, spellings.get, phrase_beginnings(spellings))
    assert [*finder.unbroken(tokens), *finder.split_verbs(tokens)] == expected


@pytest.mark.parametrize(
    ("text", "absent"),
    [
        ("sugar - free gum", "sugar free"),
        ("bread , gluten free", "gluten free"),
        ("soup with no added salt , in a can", "added salt"),
        ("free from nuts , eggs or milk", "nuts , eggs or milk"),
        ("faux fur coat without a hood", "fur a hood"),
        ("non - stick pan , rust - proof", "stick rust"),
        ("free delivery of sugar", ""),
    ],
)
def test_what_is_said_to_be_absent(text, absent):
    forms = text.split()
    assert " ".join(forms[at] for at in sorted(denied(forms))) == absent
