"""Synonym rules for Solr and Elasticsearch."""

import csv
import json
from collections import defaultdict

import pytest

import kb
from kb_analytics.search import documents
from tests import lucene

LOOSE = {"loose": True, "senses": 1}
DOCUMENTS = """Programmers Fixed Two Glitches In The Software
Antibiotics kill the bugs that cause the disease.
Electronic mail for a small hotel
A heisenbug or two
"""


@pytest.fixture
def rules(reviewed, tmp_path):
    """Loose ones, unless it is said: few of the test lexicon's senses have strict synonyms."""

    def export(**options):
        path = reviewed.export_solr(tmp_path / "synonyms.txt", **LOOSE | options).path
        text = path.read_text(encoding="utf-8")
        return dict(line.split(" => ") for line in text.splitlines()[1:])

    return export


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "documents").mkdir()
    (tmp_path / "documents" / "all.txt").write_text(DOCUMENTS)
    return tmp_path / "documents"


def test_only_strict_synonyms_of_usual_senses_are_the_default(rules):
    strict, loose = rules(loose=False, senses=None), rules()
    assert strict["kid"] == "kid, child, youngster"
    assert "bug" in loose["germ"] and "bug" not in strict.get("germ", "")  # which seldom means it
    assert "tumbler" in loose["glass"] and "tumbler" not in strict.get("glass", "")
    assert "defect" not in loose["glitch"]  # a strict synonym, but rejected


def test_a_blocked_pair_gets_no_rule_in_any_form(db, rules, corpus):
    db.block("kids", "child")
    db.block("error", "glitch", one_way=True)
    found = rules()
    assert (found["children"], found["kid"]) == ("children, child, youngster", "kid, youngster")
    assert "glitches" not in rules(corpus=corpus).get("errors", "")
    assert "error" in found["glitch"]


@pytest.mark.parametrize(
    "log", ["Bikes for KIDS\nran away\n", "searches;query\n9;kids' bikes\n2;they ran away\n"]
)
def test_a_query_log_keeps_the_rules_that_it_would_set_off(rules, tmp_path, log):
    (tmp_path / "log.csv").write_text(log)
    assert set(rules(queries=tmp_path / "log.csv")) - {"ran"} == {"kids", "ran away"}


def test_the_table_has_each_rule_with_its_sense_and_loads_as_blocks(db, rules, cli, tmp_path):
    cli("export", "rules", path := tmp_path / "rules.tsv", "--loose", "--senses", 1)
    with path.open(encoding="utf-8") as file:
        rows = {(row["query"], row["term"]): row for row in csv.DictReader(file, delimiter="\t")}
    assert rows.keys() == {(q, t) for q, terms in rules().items() for t in terms.split(", ")[1:]}
    assert (rows["flu", "influenza"]["name"], rows["flu", "influenza"]["score"]) == (
        "flu.n.01",
        "1.0",
    )
    assert float(rows["glitch", "error"]["score"]) > 0
    db.import_blocks(path)
    assert rules() == {}


def test_rules_are_limited_by_sense_and_vocabulary(rules, tmp_path):
    first = rules(pos="n", min_weight=0.5)
    assert {"creepy-crawly", "critter", "insect"} <= set(first["bug"].split(", "))
    assert first["pathogen"] == "pathogen, bug, germ, microbe"
    assert "microbe" not in first["bug"] and "microbe" in rules(senses=3)["bug"]

    (tmp_path / "terms.txt").write_text("Insect\nglitch\n")
    limited = rules(vocabulary=tmp_path / "terms.txt", min_weight=0.5)
    assert limited["critter"] == "critter, insect"
    assert limited["errors"] == "errors, glitch"
    assert "germ" not in limited


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "1,000\n"),
        ("a.tsv", "1,000\t7\n"),
        ("a.csv", 'term,count\n"1,000",7\n'),
        ("a.tsv", '"term"\t"count"\n"1,000"\t7\n'),
        ("a.tsv", "1,000\t7\t2\n"),
        ("a.txt", "term\n1,000\n"),
        ("a.txt", "count;term\n7;1,000\n"),
    ],
)
def test_a_term_may_hold_a_comma(proposed, tmp_path, name, text):
    proposed.review("1,000", "flu.n.01", "accept", new=True)
    (tmp_path / name).write_text(text)
    path = proposed.export_solr(tmp_path / "synonyms.txt", vocabulary=tmp_path / name).path
    assert "\nflu => flu, 1\\,000\n" in path.read_text()


def test_a_vocabulary_that_leaves_no_rule_gets_a_warning(reviewed, tmp_path, caplog):
    (tmp_path / "terms.txt").write_text("insect 12\n")
    reviewed.export_solr(tmp_path / "synonyms.txt", vocabulary=tmp_path / "terms.txt")
    assert "there are no rules" in caplog.text


@lucene.needs_jdk
def test_lucene_reads_the_rules(reviewed, tmp_path):
    for word in (r"=a<b> & c, d => \e", "#tag", "&&"):
        reviewed.review(word, "flu.n.01", "accept", new=True)
    path = reviewed.export_solr(tmp_path / "synonyms.txt", **LOOSE).path
    mappings = defaultdict(set)
    for line in lucene.run(reviewed, "ReadSynonyms", path):
        word, synonym = line.split("\t")
        mappings[word].add(synonym)
    assert mappings["flu"] == mappings["tag"] == {"flu", "influenza", "tag", "a b c d e"}
    assert "bug" in mappings["wiretap"]
    assert "wiretap" not in mappings["bug"]


def test_inflected_queries_and_terms_work(rules, tmp_path):
    whole = rules()
    assert whole["children"] == "children, child, kid, youngster"
    assert whole["pathogens"] == "pathogens, bug, germ, microbe, pathogen"
    assert whole["ran away"] == "ran away, escape, flee, run"

    (tmp_path / "terms.txt").write_text("children\nmice\n")
    limited = rules(vocabulary=tmp_path / "terms.txt")
    assert (limited["kids"], limited["mouse"]) == ("kids, children", "mouse, mice")


def test_function_words_never_expand(rules, reviewed):
    for word in ("or", "in.", "as of"):
        reviewed.review(word, "united_states.n.01", "accept", new=True)
    found = rules()
    assert found["america"] == "america, u.s., united states"
    assert not {"us", "or", "in.", "as of"} & set(found)


def test_a_word_that_is_mostly_a_noun_does_not_expand_as_a_verb(rules):
    assert "blame" not in rules(senses=None).get("fault", "")
    assert rules(senses=None, pos="v")["fault"] == "fault, blame"


def test_rules_lead_only_to_the_senses_of_the_documents(db, rules, corpus):
    db.review("heisenbug", "typo.n.01", "accept", new=True)
    found = rules(corpus=corpus)
    assert found["germ"] == "germ, bugs"
    assert found["errors"] == "errors, glitches"
    assert found["emails"] == "emails, electronic mail"
    assert found["misprint"] == "misprint, glitches, heisenbug"  # a kind of glitch
    assert not {"insect", "wiretap", "youngster"} & set(found)


def test_common_words_are_not_tagged_again_and_again(rules, tmp_path, monkeypatch):
    (tmp_path / "long.txt").write_text("a glitch\n" * 1000 + "the flu\n")
    monkeypatch.setattr(documents, "BATCH", 1)
    reports = []
    with kb.open(progress=lambda task, *_: reports.append(task)) as db:
        text = db.export_solr(tmp_path / "out.txt", corpus=tmp_path / "long.txt").path.read_text()
    assert reports.count("Tagging sentences") == documents.ENOUGH + 1
    assert "\ninfluenza => influenza, flu\n" in text


@pytest.mark.parametrize(("content", "message"), [(b"", "no word of WordNet"), (None, "path")])
def test_a_corpus_that_cannot_serve(db, cli, tmp_path, content, message):
    if content is not None:
        (tmp_path / "in.txt").write_bytes(content)
    result = cli("export", "solr", tmp_path / "out.txt", "--corpus", tmp_path / "in.txt")
    assert message in result.stderr
    assert not (tmp_path / "out.txt").exists()


def test_a_file_too_large_for_solrcloud_gets_the_remedy(rules, caplog, monkeypatch):
    rules()
    assert "SolrCloud" not in caplog.text
    monkeypatch.setattr("kb.export.solr.LARGEST_FILE", 1000)
    rules()
    assert "--corpus" in caplog.text


def test_elasticsearch_gets_the_same_rules_within_its_limit(rules, cli, tmp_path, monkeypatch):
    def export():
        result = cli(
            "export", "elasticsearch", tmp_path / "set.json", "--pos", "n", "--loose", "--senses", 1
        )
        body = json.loads((tmp_path / "set.json").read_text())
        return dict(rule["synonyms"].split(" => ") for rule in body["synonyms_set"]), result.stderr

    assert export()[0] == rules(pos="n")
    monkeypatch.setattr("kb.export.solr.LARGEST_SET", 10)
    kept, notices = export()
    assert (len(kept), "world" in kept, "synonyms_path" in notices) == (10, True, True)


@lucene.needs_jdk
def test_lucene_finds_the_documents(db, rules, corpus, tmp_path):
    db.review("slip of the pen", "bug.n.02", "accept", new=True)
    rules(corpus=corpus)
    expected = {"Microbes": {2}, "e-mail": {3}, "slips of the pen": {1}, "insect": set()}
    found = lucene.search(db, corpus / "all.txt", tmp_path / "synonyms.txt", list(expected))
    assert found == expected
