"""Synonym rules in Solr's syntax, as a file or as the body of Elasticsearch's synonyms API."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kb_analytics.search.rules import Rule

RulesByQuery = Mapping[str, Sequence[Rule]]

LARGEST_FILE = 0xFFFFF  # bytes: ZooKeeper's default, under SolrCloud
LARGEST_SET = 10_000  # rules


def write_file(path: Path, rules: RulesByQuery, title: str) -> None:
    """Write Solr's file. An offensive rule has a comment above it that says so."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"# {title}\n")
        for query, some in rules.items():
            if any(rule.is_offensive for rule in some):
                file.write("# offensive\n")
            file.write(f"{_line(query, some)}\n")


def write_set(path: Path, rules: RulesByQuery) -> None:
    """Write Elasticsearch's JSON. An offensive rule has an id that says so."""
    entries = []
    for number, (query, some) in enumerate(rules.items(), 1):
        mark = {"id": f"offensive-{number}"} if any(rule.is_offensive for rule in some) else {}
        entries.append(mark | {"synonyms": _line(query, some)})
    body = json.dumps({"synonyms_set": entries}, ensure_ascii=False, indent=1)
    path.write_text(body + "\n", encoding="utf-8")


def _line(query: str, rules: Sequence[Rule]) -> str:
    """A one-way rule. The query stands on the right too, or it would be replaced."""
    terms = [query, *(rule.term for rule in rules)]
    return f"{_escaped(query)} => {', '.join(map(_escaped, terms))}"


def _escaped(term: str) -> str:
    return re.sub(r"[\\,=>#]", r"\\\g<0>", term)
