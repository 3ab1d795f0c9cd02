"""How everyday text is read, on the default data."""

import pytest

from kb.api.senses import reader

pytestmark = pytest.mark.default_data


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("He goes slowly.", ["go.v", "slowly.r"]),
        ("I can't swim.", ["swim.v"]),
        ("We met at a *café*", ["cafe.n"]),
        ("The *ﬁsh* swam.", ["fish.n"]),
        ("The *dog's* bone", ["dog.n"]),
    ],
)
def test_the_words_that_are_found(default_db, text, words):
    assert [f"{w.lemma}.{w.pos}" for w in default_db.disambiguate(text).words] == words


def test_a_doubtful_phrase_is_not_certain_for_having_one_sense(default_db):
    (word,) = default_db.disambiguate("He *went* to the store.").words
    assert word.lemma == "go" or word.probability < 0.9


@pytest.mark.parametrize(
    ("text", "present", "absent"),
    [
        ("we cant find the keys", "find", "cant"),
        ("my laptop wont start", "start", "wont"),
        ("hes going to the office", "office", "he"),
        ("tomorrow ill send the report", "send", "ill"),
        ("she has been ill since the weekend", "ill", ""),
        ("The sea\u00adson ended early.", "season", "sea son"),
        ("The bar\u2060gain was good.", "bargain", "bar gain"),
        ("We read the pass-\nage twice.", "passage", "pass age"),
        ("It is a well-\r\n  known brand.", "well-known", "well"),
        ("My mother\u2011in\u2011law called.", "mother-in-law", "law"),
        ("It is a part\u2010time job.", "part-time", "time"),
        ("They were runnin' and singin loudly.", "sing", ""),
        ("The word 'cabin' has five letters.", "cabin", ""),
        ("They fight organised crime.", "organized crime", "crime"),
        ("She joined a theatre company.", "theater company", "company"),
        ("is apple releasing a new phone this year", "phone", "apple"),
        ("i ate an apple at lunch", "apple", ""),
        ("We meet on Friday in Paris.", "friday", "paris"),
        ("mail bob@big-bank.com or @cold_play", "mail", "bob big bank cold play"),
        ("It is at https://example.com/red-fox/run or /usr/local/bin", "", "red fox run local bin"),
    ],
)
def test_text_is_read_as_people_type_it(default_db, text, present, absent):
    lemmas = {word.lemma for word in default_db.disambiguate(text).words}
    assert not present or present in lemmas
    assert lemmas.isdisjoint(absent.split())


@pytest.mark.parametrize(
    ("text", "lemma", "tag"),
    [
        ("The company cut its prices.", "cut", "VBD"),
        ("They want to cut the rope.", "cut", ""),
        ("Have you selected a seat?", "select", "VBN"),
        ("They have picked a date and started the work.", "start", "VBN"),
        ("I quit my job two years ago.", "quit", "VBD"),
        ("She gave up after an hour.", "give up", "VBD"),
        ("Police are looking into the fire.", "police", "NNS"),
        ("My driver's license expired.", "driver's license", ""),
        ("It is the cheapest one.", "cheap", "JJS"),
    ],
)
def test_the_tagger_gives_the_full_tag(default_db, text, lemma, tag):
    (doc,) = reader(default_db).read([text])
    assert {token.lemma: token.tag for token in doc.tokens}[lemma] == tag


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("I can't install the *driver* on my new laptop.", "driver.n.04"),
        ("The *driver* stopped the bus.", "driver.n.01"),
        ("the battery *died* after two hours", "fail.v.04"),
        ("my phone wont *charge* anymore", "charge.v.24"),
    ],
)
def test_todays_senses_are_found(default_db, text, name):
    assert default_db.disambiguate(text).words[0].name == name


@pytest.mark.parametrize(
    ("lacking", "known"),
    [
        ("The video went *viral* overnight.", "It is a *viral* infection of the lungs."),
        ("We store our backups in the *cloud*.", "A dark *cloud* hid the sun."),
        ("*text* me when you get there", "The *text* of the speech was printed."),
    ],
)
def test_a_sense_that_wordnet_lacks_is_missing(default_db, lacking, known):
    (new,), (old,) = (d.words for d in default_db.disambiguate([lacking, known], wordnet_only=True))
    assert new.missing > 0.5 > 0.2 > old.missing
    assert new.probability <= 1.001 - new.missing
    assert not default_db.disambiguate(lacking).words[0].in_wordnet


def test_a_word_with_no_sense_is_kept_apart(default_db):
    (doc,) = reader(default_db).read(["She bought two glorbs for the kitchen."])
    assert [token.word for token in doc.unknown] == ["glorb.n"]
