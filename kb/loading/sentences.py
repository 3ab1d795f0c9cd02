"""Sense-tagged sentences, and further glosses and examples."""

from collections.abc import Iterable

from kb.errors import InputError
from kb.loading.source import SourceNode
from kb.loading.wordnet import SynsetFinder
from kb.results.reports import Loaded
from kb_cypher import Progress, Writer
from kb_loaders.semcor import TaggedSentence


def load(
    source: SourceNode,
    sentences: Iterable[TaggedSentence],
    digest: str,
    licence: str,
    progress: Progress,
) -> Loaded:
    progress("Reading sentences", 0, None)
    find = SynsetFinder(source.graph)
    rows, unknown = [], []
    for sentence in sentences:
        attests: dict[tuple[object, ...], None] = {}
        for reference, *place in sentence.attests:
            if synset := find(reference):
                attests[synset, *place] = None
            else:
                unknown.append(reference)
        if attests:
            id = f"{source.name}:{sentence.id}"
            rows.append((id, sentence.kind, sentence.tokens, list(attests)))
    if not rows:
        example = f" (it has no {unknown[0]!r})" if unknown else ""
        raise InputError(
            f"No text in {source.name} belongs to a synset of this WordNet{example}. Name synsets "
            "by sense key, or by this version's ids or names."
        )

    writer = Writer(source.graph, progress)
    with source.loading(digest, version="unknown", licence=licence) as tag:
        task = "Writing sentences"
        made = writer.write("load/sentences", rows, task=task, source=source.name, load=tag)
    skipped = {"a sense that this WordNet lacks": len(unknown)} if unknown else {}
    return source.loaded({"sentences": made["nodes"], "senses": made["edges"]}, skipped)
