"""What the search synonyms find in two catalogues, through Lucene. Run with -s for the figures."""

import csv
from pathlib import Path

import pytest

from tests import lucene

pytestmark = [pytest.mark.default_data, lucene.needs_jdk]

CATALOGUES = Path(__file__).parent / "catalogues"


def outcome(db, name, rules):
    """The share of queries that find their product, and of unrelated ones that find something.

    What a query finds without rules, as `or` does, is not the rules' doing.
    """
    with (CATALOGUES / f"{name}-queries.tsv").open(encoding="utf-8") as file:
        lines = {row["query"]: row["line"] for row in csv.DictReader(file, delimiter="\t")}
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


@pytest.mark.parametrize(("name", "least", "most"), [("tuning", 0.85, 0.1), ("held-out", 0.85, 0)])
def test_queries_find_their_product_and_unrelated_ones_nothing(
    default_db, tmp_path, name, least, most
):
    options = {"corpus": CATALOGUES / f"{name}.txt"}
    rules = default_db.export_solr(tmp_path / "corpus.txt", **options).path
    found, wrong = outcome(default_db, name, rules)
    assert found >= least
    assert wrong <= most
