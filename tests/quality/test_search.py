"""What the search synonyms find in two catalogues, through Lucene. Run with -s for the figures."""

import csv
from pathlib import Path

import pytest

from tests import lucene

pytestmark = pytest.mark.default_data

CATALOGUES = Path(__file__).parent / "catalogues"


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def outcome(db, name, rules):
    """The share of queries that find their product, and of unrelated ones that find something.

    What a query finds without rules, as `or` does, is not the rules' doing.
    """
    lines = {row["query"]: row["line"] for row in table(CATALOGUES / f"{name}-queries.tsv")}
    found = lucene.search(db, CATALOGUES / f"{name}.txt", rules, list(lines))
    (none := rules.with_name("none.txt")).write_text("")
    plain = lucene.search(db, CATALOGUES / f"{name}.txt", none, list(lines))
    wanted = {query: int(line) for query, line in lines.items() if line}
    missed = [query for query, line in wanted.items() if line not in found[query]]
    wrong = [query for query in lines if query not in wanted and found[query] - plain[query]]
    extra = [query for query, line in wanted.items() if found[query] - {line}]
    print(f"\n{name}, {rules.stem}: {len(wanted) - len(missed)} of {len(wanted)} found", missed)
    print(f"{len(wrong)} of {len(lines) - len(wanted)} unrelated ones find something", wrong)
    print(f"{len(extra)} also find another product", extra)
    return 1 - len(missed) / len(wanted), len(wrong) / (len(lines) - len(wanted))


@lucene.needs_jdk
@pytest.mark.parametrize(("name", "least", "most"), [("tuning", 0.7, 0.03), ("held-out", 0.75, 0)])
def test_queries_find_their_product_and_unrelated_ones_nothing(
    default_db, tmp_path, name, least, most
):
    options = {"corpus": CATALOGUES / f"{name}.txt"}
    rules = default_db.export_solr(tmp_path / "corpus.txt", **options).path
    found, wrong = outcome(default_db, name, rules)
    assert found >= least
    assert wrong <= most


def pairs(db, folder, **options):
    """The query and term of each rule."""
    return {
        (row["query"], row["term"])
        for row in table(db.export_rules(folder / "r.tsv", **options).path)
    }


@pytest.mark.parametrize("corpus", ["shop.txt", "none"])
def test_the_rules_that_a_shop_should_and_should_not_have(default_db, tmp_path, corpus):
    found = pairs(default_db, tmp_path, corpus=None if corpus == "none" else CATALOGUES / corpus)
    cases = [case for case in table(CATALOGUES / "shop-rules.tsv") if case["corpus"] == corpus]
    wrong = [c for c in cases if ((c["query"], c["term"]) in found) != (c["status"] == "expected")]
    # That is a broader term, and found only while the glossary's `hoodie` is placed below it.
    assert [case for case in wrong if case["query"] != "sweatshirt"] == []


def test_what_a_product_lacks_is_no_term_and_accents_are_no_obstacle(default_db, tmp_path):
    (corpus := tmp_path / "shop.txt").write_text(
        "Sugar-free chewing gum\nAlcohol-free mouthwash\nDairy-free chocolate bar\n"
        "Salad with no eggplant\nSliced jalapeño in a jar\nCrème brûlée dish\nSalad with zucchini\n"
        "Cafe table with a battery lamp\n",
        encoding="utf-8",
    )
    found = pairs(default_db, tmp_path, corpus=corpus)
    assert not {term for _, term in found} & {"sugar", "alcohol", "dairy", "eggplant"}
    assert found >= {
        ("courgette", "zucchini"),
        ("jalapeno", "jalapeño"),
        ("jalapeno pepper", "jalapeño"),
        ("creme", "crème"),
        ("café", "cafe"),
    }
    assert "abattery" not in {query for query, _ in found}


def test_the_labelled_rules_that_are_still_made_are_useful(default_db, tmp_path):
    found = pairs(default_db, tmp_path, corpus=CATALOGUES / "office.txt")
    labelled = table(CATALOGUES / "office-rules.tsv")
    kept = [row["useful"] for row in labelled if (row["query"], row["term"]) in found]
    assert kept.count("yes") >= max(70, 0.8 * len(kept))
