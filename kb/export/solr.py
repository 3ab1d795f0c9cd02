"""Synonym rules in Solr's syntax, as a file or as the body of Elasticsearch's synonyms API."""

import json
import re
from collections.abc import Container, Mapping, Sequence
from pathlib import Path

Rules = Mapping[str, Sequence[str]]  # what a search for each term also finds

LARGEST_FILE = 0xFFFFF  # bytes: ZooKeeper's default, under SolrCloud
LARGEST_SET = 10_000  # rules


def write_file(path: Path, rules: Rules, offensive: Container[str], title: str) -> None:
    """The rule of an `offensive` term has a comment above it that says so."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"# {title}\n")
        for term, synonyms in rules.items():
            if term in offensive:
                file.write("# offensive\n")
            file.write(f"{_rule(term, synonyms)}\n")


def write_set(path: Path, rules: Rules, offensive: Container[str]) -> None:
    """The rule of an `offensive` term has an id that says so, as a rule takes no comment."""
    entries = []
    for number, (term, synonyms) in enumerate(rules.items(), 1):
        mark = {"id": f"offensive-{number}"} if term in offensive else {}
        entries.append(mark | {"synonyms": _rule(term, synonyms)})
    body = json.dumps({"synonyms_set": entries}, ensure_ascii=False, indent=1)
    path.write_text(body + "\n", encoding="utf-8")


def _rule(term: str, synonyms: Sequence[str]) -> str:
    """It goes one way. A term stands on the right of its own rule, or it would be replaced."""
    return f"{_escaped(term)} => {', '.join(map(_escaped, [term, *synonyms]))}"


def _escaped(term: str) -> str:
    return re.sub(r"[\\,=>#]", r"\\\g<0>", term)
