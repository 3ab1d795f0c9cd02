"""The synonym file of Solr, Elasticsearch and OpenSearch."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable
from pathlib import Path

Membership = tuple[str, str, bool]  # a word, a synset, and whether a search for it means that sense


def rules(
    memberships: Iterable[Membership], vocabulary: Container[str] | None
) -> dict[str, list[str]]:
    """Each word's synonyms, in the senses that a search for it means."""
    members, meanings = defaultdict(list), defaultdict(list)
    for word, synset, is_meant in memberships:
        # Lucene refuses a whole file over one term that its analyser reduces to nothing.
        if not any(map(str.isalnum, word)) or not word.isprintable():
            continue
        if vocabulary is None or word in vocabulary:
            members[synset].append(word)
        if is_meant:
            meanings[word].append(synset)
    synonyms = {
        word: sorted({member for synset in meanings[word] for member in members[synset]} - {word})
        for word in sorted(meanings)
    }
    return {word: found for word, found in synonyms.items() if found}


def write_rules(path: Path, synonyms: dict[str, list[str]], comment: str) -> None:
    """One-way rules. A word stands on the right of its own rule, or it would be replaced."""
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f"# {comment}\n")
        for word, found in synonyms.items():
            file.write(f"{_escaped(word)} => {', '.join(map(_escaped, [word, *found]))}\n")


def _escaped(term: str) -> str:
    return re.sub(r"[\\,=#]", r"\\\g<0>", term)
