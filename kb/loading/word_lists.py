"""Thesauri and translations, each a file in the home beside a `SourceNode` in the graph.

A file is named by its source's checksum, so the write that switches the source switches the file.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb.settings import Settings
from kb_loaders.scratch import atomic_write
from kb_loaders.translations import Translation
from kb_loaders.word_lists import WordLists, write_lists


def store(
    source: SourceNode,
    settings: Settings,
    lists: WordLists,
    digest: str,
    skipped: Counter[str],
    **about: str,
) -> Loaded:
    path = settings.word_lists(source.name, digest)
    path.parent.mkdir(parents=True, exist_ok=True)
    with source.loading(digest, **about), atomic_write(path) as scratch:
        write_lists(scratch, lists)
    for earlier in set(path.parent.glob("*.tsv.gz")) - {path}:
        earlier.unlink()
    keys = "headwords" if source.kind == "thesaurus" else "synsets"
    return source.loaded({keys: len(lists), "words": sum(map(len, lists.values()))}, skipped)


def by_synset(
    translations: Iterable[Translation], find: Callable[[str], str | None], skipped: Counter[str]
) -> dict[str, set[str]]:
    found: defaultdict[str, set[str]] = defaultdict(set)
    find = cache(find)
    for reference, word in translations:
        if synset := find(reference):
            found[synset].add(word)
        else:
            skipped["the loaded WordNet has no such synset"] += 1
    return found
