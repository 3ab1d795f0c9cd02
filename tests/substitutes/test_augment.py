import json
import re

import pytest

import kb

TEXT = "The clever children saw a bug, and the  thief ran from the police."
FREELY = {"rate": 1, "min_score": 0}


def applied(text, edits):
    for edit in reversed(edits):
        assert text[edit.start : edit.end] == edit.old
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


@pytest.fixture(params=["db", "db"])
def either(request):
    return request.getfixturevalue(request.param)


def test_variants_are_distinct_and_their_edits_lead_to_them(either):
    text = f"🙂 {TEXT}"
    found = either.variants(text, n=5, min_score=0)
    assert len({variant.text for variant in found.variants} - {text}) == 5
    assert all(applied(text, variant.edits) == variant.text for variant in found.variants)
    assert either.augment(text, min_score=0) == [found.variants[0].text]


def test_a_result_depends_on_the_seed_and_not_on_the_other_texts(either):
    texts = [TEXT, "", "It is the one.", "A clever child!"]
    varied = either.augment(texts, seed=1, **FREELY)
    assert varied[0] != TEXT and "the  " in varied[0]
    assert varied[1:3] == texts[1:3]
    assert varied == either.augment(texts[::-1], seed=1, **FREELY)[::-1]
    assert len({either.augment(TEXT, seed=seed, min_score=0)[0] for seed in range(8)}) > 1
    assert either.augment(texts, rate=0) == texts


def test_a_word_under_the_threshold_is_left_alone(either):
    def scores(least):
        found = either.variants(TEXT, n=20, rate=1, min_score=least)
        return sorted({edit.score for variant in found.variants for edit in variant.edits})

    every = scores(0)
    assert every[0] < every[-1]
    assert scores(every[-1]) == every[-1:]
    assert scores(1) == []


@pytest.mark.parametrize(
    ("kept", "protect"),
    [
        *((kept, ()) for kept in ("[bug]", "{{bug}}", "&bug;", "`a bug`", "/bug/rule", "Bug")),
        ("bugs", "Bug"),
        ("bug rule", [re.compile("bug r")]),
        ("bug rule", ["clever girl", r"b.g \w+"]),
    ],
)
def test_what_is_protected_stays(either, kept, protect):
    text = f"The clever child saw {kept} today."
    variants = either.variants(text, n=10, protect=protect, **FREELY).variants
    assert variants
    assert all(f" {kept} " in variant.text for variant in variants)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"aug_p": 0.3}, "no option 'aug_p'. It takes texts, n, .*rate"),
        ({"n": 0}, "1 to 1,000 variants"),
        ({"rate": 30}, "from 0 to 1"),
        ({"rate": "0.3"}, "from 0 to 1"),
        ({"min_score": 70}, "from 0 to 1"),
        ({"protect": "c++("}, "Cannot protect"),
    ],
)
def test_bad_options_are_explained(db, options, message):
    with pytest.raises(kb.InputError, match=message):
        db.variants(TEXT, **options)


def test_each_line_gets_a_line_and_a_bad_one_loses_no_other(db, cli):
    lines = [TEXT, '{"text": 3}', json.dumps({"text": "A clever child"}), "{$user-name} saw a bug"]
    options = "--input", "-", "--format", "json", "-n", 2, "--min-score", 0
    result = cli("augment", *options, input="\n".join(lines))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [len(answer["variants"]) for answer in answers] == [2, 0, 2, 2]
    assert list(answers[0]) == ["text", "variants"]
    edit = answers[0]["variants"][0]["edits"][0]
    assert list(edit) == ["start", "end", "old", "new", "sense", "score"]
    assert result.exit_code == 1 and "line 2:" in result.stderr


def test_a_substitute_takes_the_place_of_the_whole_phrase(db):
    text = "The thieves ran away from the police."
    found = db.substitute(text, 12, 15)
    assert (found.start, found.end, found.lemma) == (12, 15, "run away")
    (flee,) = (one for one in found.substitutes if one.lemma == "flee")
    assert applied(text, flee.edits) == "The thieves fled from the police."


def test_utf_16_offsets_are_named_as_the_cause(db):
    with pytest.raises(kb.InputError, match="UTF-16"):
        db.substitute("🙂 a bug here", 5, 8)


def test_an_offensive_sense_is_offered_only_when_allowed(db, tmp_path):
    db.query(
        "MATCH (:Word {id: 'kid.n'})-[sense:IN_SYNSET]->() SET sense.offensive = true", write=True
    )

    def offers(**options):
        db.export_solr(path := tmp_path / "synonyms.txt", **options)
        substitutes = db.substitute("a clever *child*", top=100, **options).substitutes
        variants = db.variants("a child", n=20, **FREELY, **options).variants
        texts = [one.form for one in substitutes], [one.text for one in variants], path.read_text()
        return [bool(re.search(r"\bkid\b", str(text))) for text in texts]

    assert offers() == [False] * 3
    assert offers(offensive=True) == [True] * 3
    assert "kid" in db.synonyms("child")
    kid, child = db.words("kid")[0], db.words("child")[0].senses[0]
    assert kid.offensive and kid.senses[0].offensive
    assert (child.offensive, child.offensive_members) == (False, ["kid"])
