"""The life of a `Source` node, which keeps a source usable whenever a load stops.

What a load writes carries its tag. One write then switches the source to that tag, and only
afterwards is the earlier version swept away. The status is `loading` until all that is done.
If it never is, the next writer sweeps in its place, and sets the status to `interrupted`.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from kb.errors import InputError
from kb.results.reports import Loaded
from kb_cypher import Graph, Row, Writer
from kb_cypher.state import read_sources

_SWEEPS = {
    "wordnet": ["wordnet"],
    "ppdb": ["paraphrases", "words"],
    "semcor": ["sentences"],
    "glosses": ["sentences"],
    "glossary": [],
    "vectors": [],
    "thesaurus": [],
    "translations": [],
    "clusters": ["words"],
}
# Raise a kind's revision when its loader stores more, and `kb load` completes older sources.
# WordNet's has ILIs, verb frames, inflections, marks on offensive senses, and WN-LMF's counts,
# ranks and usages. PPDB's has marks on junk words.
REVISIONS = dict.fromkeys(_SWEEPS, 1) | {"wordnet": 3, "ppdb": 2}


def is_outdated(source: Row) -> bool:
    """Whether the version in use was written by a loader that stored less than today's."""
    return "checksum" in source and source.get("revision", 1) < REVISIONS.get(source["kind"], 1)


class SourceNode:
    """The `Source` node of one name. Use it only while holding the writer's lock."""

    def __init__(self, graph: Graph, name: str, kind: str) -> None:
        self.graph, self.name, self.kind = graph, name, kind
        self._stored: Row = next((one for one in read_sources(graph) if one["name"] == name), {})
        if self._stored.get("kind", kind) != kind:
            raise InputError(
                f"{name} is already the name of a source of the kind {self._stored['kind']}. "
                "Give another --name."
            )
        self.checksum: str = self._stored.get("checksum", "")  # of the version in use
        self.version: str | None = self._stored.get("version")

    def tag(self, checksum: str) -> str:
        """The `load` property of the nodes and edges that this version of the data writes."""
        identity = f"{self.name}@{checksum}@{REVISIONS[self.kind]}"
        return hashlib.sha256(identity.encode()).hexdigest()[:8]

    def holds(self, checksum: str) -> bool:
        """Whether all of this very data is loaded. If so, no load of it is left to finish."""
        held = self.checksum == checksum and not is_outdated(self._stored)
        if held and self._stored["status"] != "complete":
            self._set(status="complete")
        return held

    def mark_up_to_date(self) -> None:
        """Record that the version in use now has all that today's loader stores."""
        self._set(revision=REVISIONS[self.kind], status="complete")

    def leave_outdated(self) -> None:
        """Have the next load complete it, as a part could not be had this time."""
        self._set(revision=REVISIONS[self.kind] - 1)

    def abandon(self) -> None:
        """Sweep away all but the version in use, after a load that was cut short."""
        self._sweep(keep=self._stored.get("load"))
        self._set(status="interrupted")

    @contextmanager
    def loading(self, checksum: str, **properties: str | None) -> Iterator[str]:
        """Give the tag to write with, and switch to it if the block succeeds."""
        revision, tag = REVISIONS[self.kind], self.tag(checksum)
        self.graph.write("load/begin", name=self.name, kind=self.kind)
        yield tag
        self._set(checksum=checksum, load=tag, revision=revision, **properties)
        self.checksum = checksum
        if "checksum" in self._stored:
            self._sweep(keep=tag)
        self._set(status="complete")

    def remove(self) -> None:
        self._set(status="loading", checksum=None, load=None)
        self._sweep(keep=None)
        self.graph.write("load/forget", name=self.name)

    def unchanged(self) -> Loaded:
        return Loaded(self.name, self.kind, "unchanged")

    def loaded(self, counts: Mapping[str, int], skipped: Mapping[str, int] | None = None) -> Loaded:
        reasons = dict(sorted((skipped or {}).items(), key=lambda reason: -reason[1]))
        if is_outdated(self._stored) and self._stored["checksum"] == self.checksum:
            return Loaded(self.name, self.kind, "completed", dict(counts), reasons)
        if "checksum" in self._stored:
            return Loaded(self.name, self.kind, "replaced", dict(counts), reasons)
        return Loaded(self.name, self.kind, "loaded", dict(counts), reasons)

    def _set(self, **properties: str | int | None) -> None:
        self.graph.write("load/switch", name=self.name, properties=properties)

    def _sweep(self, keep: str | None) -> None:
        if self.kind == "glossary":  # in batches of our own, which count as results
            ids = self.graph.one("new_senses/outdated", name=self.name, keep=keep)["ids"]
            Writer(self.graph).write("new_senses/sweep", ids, task="Sweeping", keep=keep)
        for part in _SWEEPS[self.kind]:
            self.graph.write(f"load/sweep-{part}", name=self.name, keep=keep)
