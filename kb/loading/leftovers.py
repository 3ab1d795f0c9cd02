"""Clearing up after loads that were cut short, so that nothing is computed from half of one."""

from kb.loading.source import SourceNode
from kb.settings import Settings
from kb_cypher import Graph
from kb_cypher.state import read_sources


def sweep_unfinished(graph: Graph, settings: Settings) -> None:
    """Leave each source as its last whole version. Use only while holding the writer's lock."""
    sources = read_sources(graph)
    if any(found["kind"] == "backup" for found in sources):
        return  # half a restore is the next restore's to clear
    for found in sources:
        # Half a WordNet is never used, and half an inventory is whole for each of its words.
        if found["status"] != "loading" or found["kind"] in ("wordnet", "clusters"):
            continue
        source = SourceNode(graph, found["name"], found["kind"])
        if source.kind == "vectors":
            from kb.loading.vectors import settle

            settle(settings.vectors / source.name, source.checksum)
        source.abandon()
