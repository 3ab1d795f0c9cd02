"""Placing and finding, on the default data."""

import gzip

import numpy as np
import pytest

from kb.api.placing import placer
from kb.api.senses import sense_model
from kb.loading.glossary import SHIPPED, shipped_key
from kb_analytics.embeddings.vectors import unit
from kb_analytics.senses.new_senses import encoded, shipped
from kb_loaders.glossary import MODERN_FILE
from kb_loaders.text import checksum

pytestmark = pytest.mark.default_data


def test_the_shipped_places_are_those_of_todays_glossary_and_weights(default_db):
    """If not, run `python -m train.modern`."""
    key = gzip.decompress(SHIPPED.read_bytes()).partition(b"\n")[0].decode()
    assert key == shipped_key(checksum([MODERN_FILE]), placer(default_db))
    senses = default_db.overlay.new_senses
    for sense in (senses[at] for at in range(0, len(senses), 500)):
        given = {"pos": sense.word[-1], "examples": sense.examples, "synonyms": sense.synonyms}
        best = default_db.place(sense.word[:-2], sense.definition, **given).places[0]
        assert best.weight == pytest.approx(sense.weight, abs=0.05)


def test_the_shipped_vectors_are_those_that_encoding_gives(default_db):
    """If not, run `python -m train.modern`."""
    space, senses = sense_model(default_db).space, default_db.overlay.new_senses
    found, some = shipped(space, senses.fingerprints), np.arange(0, len(senses), 200)
    assert len(found.uses) == len(senses)
    fresh = encoded(space, [senses[at] for at in some], senses.fingerprints[some])
    found = found.take([found.fingerprints.tolist().index(n) for n in fresh.fingerprints])
    assert np.array_equal(fresh.uses, found.uses)
    for pair in (fresh.texts, found.texts), (fresh.prototypes, found.prototypes):
        assert np.vecdot(*(unit(x[fresh.uses > 0].astype(float)) for x in pair)).min() > 0.9


def test_a_new_word_finds_its_place(default_db):
    best = default_db.place("selfie", "a photograph that one takes of oneself").places[0]
    assert (best.name, best.relation) == ("photograph.n.01", "kind")
    assert best.weight > 0.5


@pytest.mark.parametrize(
    ("word", "definition", "parent"),
    [
        ("rung", "a level in a hierarchy or career", "a_level.n.01"),
        ("dust bunny", "A dust bunny is a clump of fluff. It gathers under beds.", "bunny.n.02"),
    ],
)
def test_words_that_only_look_like_the_genus_are_passed_over(default_db, word, definition, parent):
    assert default_db.place(word, definition).places[0].name != parent


def test_a_description_finds_its_word(default_db):
    assert default_db.find("a place where bees are kept")[0].name == "apiary.n.01"
    assert default_db.find("a person who collects stamps")[0].name == "philatelist.n.01"


def test_places_on_semeval(default_db, shared_data):
    scores = default_db.evaluate_places(shared_data / "semeval2016" / "training.data.tsv")
    ours = {score.measure: score.score for score in scores if score.system == "kb"}
    assert ours["wu_palmer"] > 0.615
    assert ours["in_five"] > 0.58


def test_a_word_that_wordnet_spells_with_a_hyphen_is_no_gap(default_db):
    found = default_db.gaps(text="The ceasefire is holding. She waxed the frobnicator again.")
    assert [gap.word for gap in found if gap.lacks == "word"] == ["frobnicator"]
