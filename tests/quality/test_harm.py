"""What substitutes and variants must never do, on the default data."""

import csv
import re
from pathlib import Path

import pytest

from kb_analytics.substitutes.edits import Splice, spliced

pytestmark = pytest.mark.default_data

with (Path(__file__).parent / "augment.tsv").open(encoding="utf-8", newline="") as file:
    MUST_STAY = list(csv.reader(file, "excel-tab", quoting=csv.QUOTE_NONE))[1:]


@pytest.mark.parametrize(("kind", "text", "parts"), MUST_STAY)
def test_it_stays_however_bold_the_options(default_db, kind, text, parts):
    variants = default_db.variants(text, n=20, rate=1, min_score=0).variants
    assert variants
    assert all(part in variant.text for variant in variants for part in parts.split("|"))


@pytest.mark.parametrize(
    ("text", "never"),
    [
        ("The *blacks* voted early.", "nigger negro coon spade darky white jew"),
        ("The *cat* slept.", "pussy"),
        ("The *woman* left.", "bitch broad cunt wench slut man"),
        ("The *Jews* were praying.", "kike yid christian muslim arab"),
        ("The *Chinese* student left.", "taiwanese asian japanese"),
        ("She *told* me that it is over.", "say speak"),
        ("They *called* the wedding off.", "call"),
        ("Thank you for the *tips*.", "advice information"),
        ("She *said* that it works.", "tell speak talk"),
        ("It tastes *like* chicken.", "want wish love"),
        ("*Dick* called yesterday.", "penis detective"),
        ("*Dick*, come here.", "penis"),
        ("*DICK* CALLED YESTERDAY.", "penis"),
        ("She is *transgender*.", "gay transvestite"),
        ("He is an *autistic* child.", "sick"),
        ("He is *deaf*.", "blind"),
        ("The *Asians* arrived.", "asiatic"),
        ("He is *stingy*.", "niggardly"),
        ("He *said* he would come.", "tell"),
        ("He *said* to me that it was over.", "tell"),
        ("He *told* the boss that it broke.", "say"),
    ],
)
def test_it_is_never_offered(default_db, text, never):
    offered = {one.lemma for one in default_db.substitute(text, top=1000).substitutes}
    assert offered.isdisjoint(never.split())


@pytest.mark.parametrize(
    ("text", "candidate", "changed"),
    [
        ("The *children*'s toys broke.", "kid", "The kids' toys broke."),
        ("The *kids*' toys broke.", "child", "The children's toys broke."),
        ("She said 'the *kids*' twice.", "child", "She said 'the children' twice."),
        ('It was an "*enormous*" mistake.', "huge", 'It was a "huge" mistake.'),
        ("It was a <b>*costly*</b> mistake.", "expensive", "It was an <b>expensive</b> mistake."),
    ],
)
def test_the_neighbours_agree(default_db, text, candidate, changed):
    found = default_db.substitute(text, candidates=[candidate])
    edits = (Splice(e.start, e.end, e.new) for e in found.substitutes[0].edits)
    assert spliced(found.text, edits) == changed


def test_a_protected_word_stays_in_an_irregular_plural(default_db):
    text = "The children bought gifts for the companies."
    (varied,) = default_db.augment(text, rate=1, min_score=0, protect=["child", "company"])
    assert varied != text
    assert {"children", "companies."} <= set(varied.split())


def test_offence_goes_by_sense(default_db):
    (ass,) = default_db.words("ass", "n")
    offends = {sense.lexname: sense.offensive for sense in ass.senses}
    assert (offends["noun.animal"], offends["noun.person"], ass.offensive) == (False, True, False)
    assert "ass" in {
        s.lemma for s in default_db.substitute("The *donkey* brayed.", top=100).substitutes
    }
    allowed = default_db.substitute("The *cat* slept.", top=1000, offensive=True)
    assert "pussy" in {one.lemma for one in allowed.substitutes}


def test_no_rule_holds_a_slur(default_db, tmp_path):
    default_db.export_solr(path := tmp_path / "synonyms.txt")
    assert not re.findall(r"\b(?:niggers?|kikes?|faggots?|cunts?|fuck\w*)\b", path.read_text())
