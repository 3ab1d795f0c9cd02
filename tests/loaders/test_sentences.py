import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders.english.forms import possible_tags
from kb_loaders.english.sentences import sentences, text_tokens


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("sea\u00adson", ["season"]),
        ("sea\u00ad\n son", ["season"]),
        ("well\u2011known", ["well", "-", "known"]),
        ("pass-\nage", ["pass", "-", "age"]),
        ("so -\nthen", ["so", "--", "then"]),
        ("ask a.b-c@d-e.org.", ["ask", "a.b-c@d-e.org", "."]),
        ("(see www.a-b.com/c?d=e)", ["(", "see", "www.a-b.com/c?d=e", ")"]),
        ("#big_sale by @the-shop", ["#big_sale", "by", "@the-shop"]),
        ("in ~/my-files/old or C:\\my\\old", ["in", "~/my-files/old", "or", "C:\\my\\old"]),
        ("and/or red/green/blue", ["and", "/", "or", "red", "/", "green", "/", "blue"]),
    ],
)
def test_tokens(text, forms):
    assert [token.form for token in text_tokens(text, 0, len(text))] == forms


@given(st.text("ab .-\n@/\u00ad\u2011\u2060'", max_size=30))
def test_tokens_are_in_order_and_hold_every_letter(text):
    tokens = text_tokens(text, 0, len(text))
    places = [at for token in tokens for at in range(token.start, token.end)]
    assert places == sorted(set(places))
    assert {at for at, letter in enumerate(text) if letter.isalpha()} <= set(places)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("it broke. apple wont fix it! why?", 3),
        ("Bring pens, paper etc. and e.g. a ruler.", 1),
        ("well... maybe not", 1),
        ('"Really?" he said.', 1),
    ],
)
def test_a_sentence_may_begin_in_lower_case(text, count):
    assert len(list(sentences(text))) == count


@pytest.mark.parametrize(
    ("form", "word", "tags"),
    [
        ("cut", "cut.v", "VB VBD VBN"),
        ("come", "come.v", "VB VBN"),
        ("chose", "choose.v", "VBD"),
        ("walked", "walk.v", "VBD VBN"),
        ("given up", "give up.v", "VBN"),
        ("stir fries", "stir-fry.v", "VBZ"),
        ("are", "be.v", "VB"),
        ("organise", "organize.v", "VB"),
        ("police", "police.n", "NN NNS"),
        ("mothers in law", "mother-in-law.n", "NNS"),
        ("worst", "bad.a", "JJS"),
    ],
)
def test_the_tags_that_a_form_may_have(form, word, tags):
    assert possible_tags(form, word[:-2], word[-1]) == tags.split()
