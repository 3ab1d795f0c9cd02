"""Similarity, checked against NLTK's own code on the same files."""

import json
import random
import shutil
from itertools import product

import pytest
from nltk.corpus.reader import wordnet as nltk

import kb
from kb_cypher import silent
from kb_loaders.archives import unpacked
from kb_loaders.downloads import nltk_package
from kb_loaders.wndb import LEXNAMES, find_folder

# Two ways up from the dog, of different lengths, and a cycle among the verbs.
TANGLE = {
    "thing-n": [],
    "animal-n": ["thing-n"],
    "mammal-n": ["animal-n"],
    "canine-n": ["mammal-n"],
    "pet-n": ["thing-n"],
    "dog-n": ["canine-n", "pet-n"],
    "cat-n": ["mammal-n", "pet-n"],
    "idea-n": [],
    "curb-v": ["check-v"],
    "check-v": ["curb-v"],
    "stop-v": ["check-v"],
}


@pytest.fixture
def in_nltk(tmp_path, monkeypatch):
    """NLTK's reader of a WordNet. It reads only private files, under one of its own folders."""

    def read(source):
        folder = shutil.copytree(source, tmp_path / "corpora" / "wordnet")
        (folder / "lexnames").write_text("".join(f"{n} {x} 0\n" for n, x in enumerate(LEXNAMES)))
        for path in (tmp_path, *tmp_path.rglob("*")):
            path.chmod(0o700)
        monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
        monkeypatch.setattr(nltk.WordNetCorpusReader, "map_wn", lambda *_, **__: None)
        return nltk.WordNetCorpusReader(str(folder), None)

    return read


def write_counts(reader, path):
    """WordNet's tagged counts plus one, added up by NLTK's hypernyms, in wordnet_ic's form."""
    counts = dict.fromkeys((s for pos in "nv" for s in reader.all_synsets(pos)), 0)
    tagged = {}
    for line in reader.open("cntlist.rev").read().splitlines():
        tagged[line.split()[0]] = int(line.split()[2])
    totals = {"n": 0, "v": 0}
    for synset in counts:
        own = 1 + sum(tagged.get(key, 0) for key in {lemma.key() for lemma in synset.lemmas()})
        totals[synset.pos()] += own
        for above in synset.common_hypernyms(synset):
            counts[above] += own
    tops = {s for s in counts if not s.hypernyms() + s.instance_hypernyms()}
    rows = (f"{s.offset()}{s.pos()} {n}{' ROOT' * (s in tops)}\n" for s, n in counts.items())
    path.write_text("wnver::test\n" + "".join(rows))
    path.chmod(0o600)
    return nltk.WordNetICCorpusReader(str(path.parent), [path.name]).ic(path.name), totals


def assert_as_in_nltk(db, reader, pairs, folder):
    from_file, totals = write_counts(reader, folder / "ic.dat")
    own = {pos: from_file[pos] | {0: totals[pos]} for pos in "nv"}
    names = [(a.name(), b.name()) for a, b in pairs]

    def expected(a, b, measure, *counts):
        if measure == "wup" and a == b:
            return 1  # and not NLTK's 0.75 for friend.n.01
        if measure not in ("path", "wup") and a.pos() != b.pos():
            return None
        try:
            return getattr(a, f"{measure}_similarity")(b, *counts)
        except nltk.WordNetError:  # it has counts for nouns and verbs only
            return None
        except ZeroDivisionError:  # Lin's, of the top with itself
            return 1

    def check(measure, *counts, file=None):
        found = db.similarity(names, measure=measure, counts=file)
        for (a, b), ours in zip(pairs, found, strict=True):
            if measure == "lch" and {a.pos(), b.pos()} == {"a", "s"}:
                continue  # to NLTK a satellite is another part of speech
            theirs = expected(a, b, measure, *counts)
            assert ours.score == (theirs and pytest.approx(theirs, rel=1e-9)), ours

    for measure in ("path", "wup", "lch"):
        check(measure)
    for measure in ("res", "jcn", "lin"):
        check(measure, own)
        check(measure, from_file, file=folder / "ic.dat")
    lowest = [next((s.name() for s in a.lowest_common_hypernyms(b)), None) for a, b in pairs]
    assert [found.hypernym for found in db.similarity(names)] == lowest


def test_the_small_lexicon_scores_as_in_nltk(db, files, in_nltk, tmp_path):
    reader = in_nltk(files.wordnet)
    synsets = list(reader.all_synsets())
    pairs = random.Random(0).sample(list(product(synsets, synsets)), 1500)
    pairs += [(s, above) for s in synsets for above in (s, *s.hypernyms())]
    pairs += [(above, s) for s in synsets for above in s.hypernyms()]
    assert_as_in_nltk(db, reader, pairs, tmp_path)


def test_wu_palmer_of_a_synset_with_itself_is_one(db):
    db.query(  # now one of its hypernyms lies deeper than its own shortest way up
        """MATCH (typo:Synset {name: 'typo.n.01'}), (top:Synset {name: 'entity.n.01'})
        CREATE (typo)-[:HYPERNYM {instance: false}]->(top)""",
        write=True,
    )
    assert db.similarity("typo.n.01", "typo.n.01", measure="wup").score == 1
    assert db.similarity("typo", "misprint", measure="wup").score == 1


@pytest.mark.default_data
def test_ten_thousand_random_pairs_score_as_in_nltk(default_db, in_nltk, tmp_path):
    with unpacked(nltk_package("wordnet", default_db.settings.cache, silent)) as package:
        reader = in_nltk(find_folder(package))
    chance = random.Random(0)
    nouns, verbs, every = (list(reader.all_synsets(pos)) for pos in ("n", "v", None))
    pools = [nouns] * 5000 + [verbs] * 3000 + [every] * 2000
    pairs = [chance.choices(pool, k=2) for pool in pools]
    # Random pairs are seldom close, so some are cousins too.
    for synset in chance.sample(nouns + verbs, 1000):
        above = chance.choice(sorted(synset.common_hypernyms(synset)))
        pairs.append((chance.choice([above, *sorted(above.hyponyms())]), synset))
    assert_as_in_nltk(default_db, reader, pairs, tmp_path)


def test_several_hypernyms_several_tops_and_a_cycle(empty_db, tmp_path):
    entries = "".join(
        f'<LexicalEntry id="e{id}"><Lemma writtenForm="{id[:-2]}" partOfSpeech="{id[-1]}"/>'
        f'<Sense id="s{id}" synset="{id}"/></LexicalEntry>'
        f'<Synset id="{id}" partOfSpeech="{id[-1]}">'
        + "".join(f'<SynsetRelation relType="hypernym" target="{up}"/>' for up in above)
        + "</Synset>"
        for id, above in TANGLE.items()
    )
    (path := tmp_path / "x.xml").write_text(
        f'<R><Lexicon id="x" version="1">{entries}</Lexicon></R>'
    )
    empty_db.load_wordnet(path)
    found = empty_db.similarity([("dog", "cat"), ("dog", "idea"), ("stop", "curb")])
    assert [(f.score, f.hypernym) for f in found] == [
        (1 / 3, "mammal.n.01"),  # the path is by the pet, which is not the lowest
        (None, None),
        (1 / 3, "check.v.01"),
    ]
    # Down through the dog would be a step shorter.
    way = [row["synset"] for row in empty_db.query("path", word="canine", other="pet")]
    assert way == [f"{word}.n.01" for word in ("canine", "mammal", "animal", "thing", "pet")]


def test_words_score_as_their_most_alike_senses(reviewed):
    found = reviewed.similarity("Bugs", "virus")
    assert found == kb.Similarity(
        "Bugs", "virus", "path", 0.5, "microbe.n.01", "virus.n.01", "microbe.n.01"
    )
    assert reviewed.similarity("bug", "run", pos="v").synset_a == "annoy.v.01"
    assert reviewed.similarity("bug.v", "virus").score is None
    assert reviewed.similarity("pathogen", "microbe%1:05:00::").score == 1  # it was accepted


def test_a_batch_has_a_row_for_each_pair(db, caplog):
    left, right = ["beetle", "xyzzy", float("nan"), "fly.n.01"], ["fly", "fly", "fly", "fly"]
    found = db.similarity(left, right)
    assert [one.score for one in found] == [1 / 3, None, None, 1]
    assert "'xyzzy'" in caplog.text
    assert db.similarity(zip(left, right, strict=True)) == db.similarity(left, "fly") == found
    assert db.similarity([]) == []


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("beetle", "beatle"), {}, "Did you mean beetle"),
        (("beetle", "critter"), {}, "no sense to compare"),
        (("beetle", "fly.n.09"), {}, "no synset"),
        (("beetle", "fly"), {"measure": "cosine"}, "Use one of path"),
        (("beetle",), {}, "list of pairs"),
        ((["us", "ox"],), {}, "list of pairs"),
        ((["fly"], ["fly", "bug"]), {}, "equally long"),
    ],
)
def test_what_cannot_be_compared(db, arguments, options, message):
    with pytest.raises(kb.Error, match=message):
        db.similarity(*arguments, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wnver::x\n1740n 9 ROOT\n", "another WordNet"),
        ("wnver::x\n1740n 9 ROOT\nbeetle 3\n", "line 3"),
        ("wnver::x\n1740n 9\n", "marked ROOT"),
    ],
)
def test_counts_that_cannot_serve(db, tmp_path, text, message):
    (tmp_path / "ic.dat").write_text(text)
    with pytest.raises(kb.InputError, match=message):
        db.similarity("beetle", "fly", measure="lin", counts=tmp_path / "ic.dat")


def test_the_sense_model_compares_across_parts_of_speech(db):
    near, far, same = db.similarity("govern", ["monarch", "beetle", "govern.v.01"], measure="sense")
    assert same.score == pytest.approx(1, abs=1e-3)
    assert same.score > near.score > far.score


def test_the_command(db, cli, tmp_path):
    result = cli("similarity", "bugs", "insect")
    assert [line.split()[:2] for line in result.stdout.splitlines()[2::4]] == [
        ["path", "1.000"],
        ["jcn", "inf"],
    ]
    assert cli("similarity", "bug").exit_code == 2

    (tmp_path / "pairs.csv").write_text("Word 1,Word 2,Human\nbeetle,fly,7\nbeetle,xyzzy,0\n")
    options = ["--input", tmp_path / "pairs.csv", "--measure", "wup", "--format", "json"]
    assert [row["score"] for row in json.loads(cli("similarity", *options).stdout)] == [0.75, None]
