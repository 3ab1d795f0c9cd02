import pytest

from kb_analytics.substitutes.edits import spliced
from kb_loaders.english.articles import agreed_article, takes_an
from kb_loaders.english.inflection import inflect
from kb_loaders.english.respelling import is_respelling

FORMS = {
    "NNS": """child children, point of view points of view, people people, person people,
        aircraft aircraft, mother-in-law mothers-in-law, runner-up runners-up, cover-up cover-ups,
        looker-on lookers-on, passer-by passers-by, passerby passersby, grown-up grown-ups,
        attorney general attorneys general, major general major generals, day off days off,
        notary public notaries public, court-martial courts-martial, still life still lifes,
        stepchild stepchildren, check-in check-ins, go-between go-betweens, MBA MBAs,
        X-ray X-rays, man-of-war men-of-war, right-of-way rights-of-way, follow-up follow-ups,
        editor-in-chief editors-in-chief, poet laureate poets laureate""",
    "VBD": """take took, breastfeed breastfed, window-shop window-shopped, stir fry stir fried,
        tape record tape recorded, test drive test drove, typewrite typewrote, make sure made sure,
        spoon-feed spoon-fed, take place took place, run dry ran dry, let fly let fly,
        podcast podcast, dry-clean dry-cleaned, double-check double-checked""",
    "VBN": "take taken, test-drive test-driven, wake up woken up, program programmed",
    "VBZ": "give up gives up, ice skate ice skates",
    "VBG": "hurry hurrying, window shop window shopping",
    "JJR": "larger larger",
    "JJS": "fine finest",
}


@pytest.mark.parametrize("tag", FORMS)
def test_the_head_of_a_compound_inflects(tag):
    pairs = [pair.split() for pair in FORMS[tag].split(",")]
    expected = {" ".join(x[: len(x) // 2]): " ".join(x[len(x) // 2 :]) for x in pairs}
    assert {lemma: inflect(lemma, tag) for lemma in expected} == expected


def test_a_long_word_takes_more():
    assert inflect("substantial", "JJR") == "more substantial"
    assert inflect("quickly", "RBR") == "more quickly"


def test_the_article_goes_by_sound():
    an = "X-ray MBA RN SUV HIV mRNA sms hour heir usher uninformed e-mail 8-ball 11th 18 F1 IT"
    a = "U-turn UFO URL UNESCO NASA SIM SCUBA euro one-off unit utensil T-shirt TV 110 1 sky house"
    assert [word for word in an.split() if not takes_an(word)] == []
    assert list(filter(takes_an, a.split())) == []


def test_a_respelling_is_told_from_another_word():
    same = """behaviour/behavior cheque/check plough/plow pyjamas/pajamas tyre/tire kerb/curb
        draught/draft gaol/jail moustache/mustache cosy/cozy doughnut/donut whisky/whiskey disc/disk
        yoghurt/yogurt axe/ax chilli/chili storey/story adviser/advisor barbecue/barbeque"""
    other = "drip/drop rise/raise sit/set lend/loan check/cheat start/state stay/remain"
    assert [pair for pair in same.split() if not is_respelling(*pair.split("/"))] == []
    assert [pair for pair in other.split() if is_respelling(*pair.split("/"))] == []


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
