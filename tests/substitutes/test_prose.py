"""Which words augmenting may touch, and which senses offend."""

import pytest
import wordfreq
from hypothesis import given
from hypothesis import strategies as st

from kb_analytics.snapshot.frequency import Frequencies
from kb_loaders.english.inflection import is_countable
from kb_loaders.english.offence import is_offensive, is_tainted
from kb_loaders.english.prose import plain_characters


def plain(text):
    flags = plain_characters(text)
    return "".join(c if flag else " " for c, flag in zip(text, flags, strict=True)).split()


@pytest.mark.parametrize(
    "kept",
    [
        *("[big city]", "{{ customer name }}", "{count, plural, one {big file} other {files}}"),
        *("%(count)s", "${user}", "$price", "%name%", "__big name__", ":smile:", "<<name>>"),
        *('<div class="big header">', "<code>open file</code>", "<!-- old note -->", "&amp;"),
        *("`read the file`", "```\nopen file\n```", "open(big file)", "user_name", "userName"),
        *("-o out", "--output file", 'title="big sale"', "file.read", "/usr/share/big"),
        *(r"C:\big\file", '"/my big/folder"', "help@example.org", "https://example.org/big?sale"),
        *("[big sale](https://example.org)", "@sunny", "#happy", "re\u0301sume\u0301", "5mg"),
    ],
)
def test_what_is_no_prose_stays(kept):
    assert plain(f"A quick {kept} answer.") == ["A", "quick", "answer"]


def test_words_beside_punctuation_and_tags_are_prose():
    text = '<b>Quick</b>, "fair" (and cheap)—the dog\'s well-known bone!'
    assert plain(text) == ["Quick", "fair", "and", "cheap", "the", "dog", "well-known", "bone"]


@given(st.text("ab <>[]{}`$%&;()=\"'-\n\u0301é"))
def test_only_letters_and_hyphens_are_ever_plain(text):
    assert set("".join(plain(text))) <= set("ab-")


@pytest.mark.parametrize(
    ("name", "lexname", "definition", "usages", "expected"),
    [
        ("ass", "noun.animal", "a hardy animal", [], False),
        ("ass", "noun.person", "a pompous fool", [], True),
        ("screw", "noun.artifact", "a fastener with a thread", [], False),
        ("screw", "verb.contact", "have sexual intercourse with", [], True),
        ("xyzzy", "noun.person", "a stranger", ["ethnic slur"], True),
        ("xyzzy", "noun.person", "offensive term for a stranger", [], True),
        ("forward", "noun.person", "an offensive player", [], False),
        ("shiitake", "noun.plant", "a mushroom", [], False),
    ],
)
def test_offence_goes_by_word_and_sense(name, lexname, definition, usages, expected):
    assert is_offensive(name, lexname, definition, usages) == expected


def test_a_word_that_only_looks_like_a_slur_is_none():
    assert is_tainted("bullshitter")
    assert not any(map(is_tainted, ["snigger", "spice", "cocktail", "assess", "raccoon"]))


def test_mass_nouns_are_told_from_count_nouns():
    zipf = Frequencies.of_wordfreq().zipf
    assert all(is_countable(noun, zipf) for noun in ["tip", "hint", "child", "point of view"])
    assert not any(is_countable(noun, zipf) for noun in ["advice", "furniture", "information"])


@pytest.mark.parametrize("text", ["the", "bug", "point of view", "well-known", "qqxzz"])
def test_frequencies_are_wordfreqs(text):
    expected = wordfreq.zipf_frequency(text, "en")
    assert Frequencies.of_wordfreq().zipf(text) == pytest.approx(expected, abs=0.011)
