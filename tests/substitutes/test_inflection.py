import pytest

from kb_analytics.substitutes.edits import spliced
from kb_loaders.english.inflection import agreed_article, inflect, penn_tag


@pytest.mark.parametrize(
    ("before", "form", "lemma", "pos", "other", "expected"),
    [
        ("the", "teeth", "tooth", "n", "child", "children"),
        ("two", "views", "view", "n", "point of view", "points of view"),
        ("the", "kids", "kid", "n", "people", "people"),
        ("she", "caught", "catch", "v", "take", "took"),
        ("she has not", "caught", "catch", "v", "take", "taken"),
        ("she", "put", "put", "v", "place", "placed"),
        ("to", "put", "put", "v", "place", "place"),
        ("he", "quits", "quit", "v", "give up", "gives up"),
        ("is", "running", "run", "v", "hurry", "hurrying"),
        ("the", "best", "good", "a", "fine", "finest"),
        ("is", "bigger", "big", "a", "substantial", "more substantial"),
        ("is", "bigger", "big", "a", "larger", "larger"),
        ("ran", "faster", "fast", "r", "quickly", "more quickly"),
    ],
)
def test_a_substitute_takes_the_targets_form(before, form, lemma, pos, other, expected):
    assert inflect(other, penn_tag(form, lemma, pos, before.split())) == expected


@pytest.mark.parametrize(
    ("text", "form", "expected"),
    [
        ("a bug", "insect", "an insect"),
        ("An bug", "germ", "A germ"),
        ("a bug", "hour", "an hour"),
        ("an bug", "unit", "a unit"),
        ("a bug", "unimportant one", "an unimportant one"),
        ("a bug", "ATM", "an ATM"),
        ("Plan A bug", "error", "Plan A error"),
        ("extra bug", "insect", "extra insect"),
    ],
)
def test_the_article_agrees(text, form, expected):
    start = len(text) - 3
    splices = filter(None, [agreed_article(text, start, form), (start, len(text), form)])
    assert spliced(text, splices) == expected
