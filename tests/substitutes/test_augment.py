import json
import re

import pytest

import kb
from kb_loaders.labelled_text import labelled_text

TEXT = "The clever children saw a bug, and the  thief ran from the police."
FREELY = {"rate": 1, "min_score": 0}


def applied(text, edits):
    for edit in reversed(edits):
        assert text[edit.start : edit.end] == edit.old
        text = text[: edit.start] + edit.new + text[edit.end :]
    return text


def test_variants_are_distinct_and_their_edits_lead_to_them(db):
    text = f"🙂 {TEXT}"
    found = db.variants(text, n=5, min_score=0)
    assert len({variant.text for variant in found.variants} - {text}) == 5
    assert all(applied(text, variant.edits) == variant.text for variant in found.variants)
    assert db.augment(text, min_score=0) == [found.variants[0].text]


def test_a_result_depends_on_the_seed_and_not_on_the_other_texts(db):
    texts = [TEXT, "", "It is the one.", "A clever child!"]
    varied = db.augment(texts, seed=1, **FREELY)
    assert varied[0] != TEXT and "the  " in varied[0]
    assert varied[1:3] == texts[1:3]
    assert varied == db.augment(texts[::-1], seed=1, **FREELY)[::-1]
    assert len({db.augment(TEXT, seed=seed, min_score=0)[0] for seed in range(8)}) > 1
    assert db.augment(texts, rate=0) == texts


def test_a_word_under_the_threshold_is_left_alone(db):
    def scores(least):
        found = db.variants(TEXT, n=20, rate=1, min_score=least)
        return sorted({edit.score for variant in found.variants for edit in variant.edits})

    every = scores(0)
    assert every[0] < every[-1]
    assert scores(every[-1]) == every[-1:]


@pytest.mark.parametrize(
    ("kept", "protect"),
    [
        *((kept, ()) for kept in ("[bug]", "{{bug}}", "&bug;", "`a bug`", "/bug/rule", "Bug")),
        ("bugs", "Bug"),
        ("a bug", [(21, 26)]),
        ("a bug", re.compile("A BUG", re.IGNORECASE | re.ASCII)),
        ("bug rule", [re.compile("bug r")]),
        ("bug rule", ["clever girl", r"b.g \w+"]),
    ],
)
def test_what_is_protected_stays(db, kept, protect):
    text = f"The clever child saw {kept} today."
    variants = db.variants(text, n=10, protect=protect, **FREELY).variants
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
        ({"protect": [3, 8]}, "Cannot protect 3. Give a list of words and spans"),
        ({"protect": [(3, 800)]}, "in a text of 66 characters"),
    ],
)
def test_bad_options_are_explained(db, options, message):
    with pytest.raises(kb.InputError, match=message):
        db.variants(TEXT, **options)


def test_an_accepted_word_replaces_and_a_blocked_one_does_not(db):
    def made():
        found = db.variants("Soap kills the germ.", n=5, rate=1)
        return {edit.new for variant in found.variants for edit in variant.edits}

    assert made() == set()
    db.review("pathogen", "microbe.n.01", "accept")
    assert made() == {"pathogen"}
    db.block("germ", "pathogen")
    assert made() == set()
    assert "pathogen" not in {one.lemma for one in db.substitute("a *germ*", top=99).substitutes}


def test_labels_stay_aligned_when_a_replacement_has_more_words(db):
    tokens = ["The", "clever", "thief", "fled", "from", "an", "insect", "in", "New York", "."]
    labels = ["O", "B-WHO", "I-WHO", "O", "O", "B-X", "O", "O", "B-LOC", "O"]
    found = db.variants({"tokens": tokens, "labels": labels}, n=30, **FREELY)
    assert any("ran away" in variant.text for variant in found.variants)
    for variant in found.variants:
        assert " ".join(variant.tokens) == variant.text == applied(found.text, variant.edits)
        pairs = zip(variant.tokens, variant.labels, strict=True)
        labelled = [token for token, label in pairs if label != "O"]
        assert labelled == ["clever", "thief", "an", "New York"]
        assert "an bug" not in variant.text  # its article may not change


@pytest.mark.parametrize(
    ("text", "edits", "expected"),
    [
        ("a big X", [(0, 1, "an"), (2, 5, "out of date")], "an out of date X"),
        ("called X off .", [(0, 6, "cancelled"), (8, 12, "")], "cancelled X ."),
        ("X cancel it now", [(2, 8, "call"), (11, 11, " off")], "X call it off now"),
        ("X ran away now", [(2, 10, "fled")], "X fled now"),
        ("X children's toys", [(2, 10, "kids"), (10, 12, "'")], "X kids' toys"),
    ],
)
def test_tokens_follow_their_edits(text, edits, expected):
    def labels(tokens):
        return ["B-X" if token == "X" else "O" for token in tokens]

    request = labelled_text({"tokens": text.split(), "labels": labels(text.split())})
    assert request.aligned(edits) == (expected.split(), labels(expected.split()))


def test_each_request_has_its_own_protection(db):
    text = "A clever child"
    requests = [
        {"text": text, "protect": ["clever"]},
        {"text": text, "protect": [[9, 14]]},
        {"tokens": text.split(), "protect": [[1, 3]]},
    ]
    first, second, third = db.augment(requests, **FREELY)
    assert first != text and " clever " in first
    assert second != text and second.endswith(" child")
    assert third == {"tokens": text.split(), "labels": None}


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ({"tokens": ["a", "bug"], "labels": ["O"]}, '1 "labels" and 2 "tokens"'),
        ({"text": "a bug", "labels": ["O", "O"]}, '2 "labels" and 0 "tokens"'),
        ({"tokens": "a bug"}, "must be a list of strings"),
        ({"tokens": ["a", "bug"], "labels": [0, 1]}, "must be a list of strings"),
        ({"text": "a bug", "tokens": ["a", "bug"]}, "not both"),
        ({"tokens": ["a", "bug"], "protect": [[2, 5]]}, "text of 2 tokens"),
    ],
)
def test_bad_tokens_are_explained(db, request_, message):
    with pytest.raises(kb.InputError, match=message):
        db.variants(request_)


def test_a_pattern_that_backtracks_is_stopped(db, cli, monkeypatch):
    monkeypatch.setattr("kb_loaders.protection.TIMEOUT", 0.1)
    text, pattern = "a" * 60 + "!", "(a|aa)+$"
    result = cli("augment", text, "--protect", pattern)
    assert result.exit_code == 1 and "It backtracks" in result.stderr
    lines = json.dumps({"text": text, "protect": [pattern]}), "xyzzy"
    result = cli("augment", "--input", "-", input="\n".join(lines))
    assert result.stdout == "\nxyzzy\n" and "line 1: The pattern" in result.stderr


def test_the_command_prints_tokens_with_their_labels(db, cli):
    request = {"tokens": ["A", "clever", "child"], "labels": ["O", "O", "B-WHO"]}
    printed = cli("augment", "--input", "-", "--min-score", 0, input=json.dumps(request)).stdout
    assert json.loads(printed) == db.augment(request, min_score=0)[0] != request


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
