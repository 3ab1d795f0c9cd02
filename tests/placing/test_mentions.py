"""Reading a definition for its genus."""

import pytest

from kb_analytics.placement.mentions import preamble


@pytest.mark.parametrize(
    ("word", "definition", "rest"),
    [
        ("tort", "in law , a tort is a civil wrong", "a civil wrong"),
        ("copy number", "copy - number refers to a count", "to a count"),
        ("allergy", "allergies are reactions", "reactions"),
        ("tort", "torts : civil wrongs", "civil wrongs"),
        ("tort", "a wrong that is civil", "a wrong that is civil"),
        ("art", "a part that is made", "a part that is made"),
        ("snoozer", "one who snoozes or is asleep", "one who snoozes or is asleep"),
        ("tort", "a tort ( civil wrong ) is an act", "an act"),
        ("app", "an application that is run", "an application that is run"),
        ("text", "a text message that is sent", "a text message that is sent"),
        ("", "a person who is late", "a person who is late"),
    ],
)
def test_the_words_that_only_name_the_term_are_told_from_its_meaning(word, definition, rest):
    forms = definition.split()
    assert " ".join(forms[preamble(forms, word) :]) == rest
