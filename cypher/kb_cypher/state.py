"""What tells one state of the graph from the next, whoever changed it.

Neo4j numbers its commits, and kb counts those in which it only writes results. The difference
grows with every other commit: a load, or an edit in Browser or over Bolt.
"""

import base64
import re
import time
from dataclasses import dataclass

from kb_cypher.graph import Graph, Row

PAUSES = [0.05] * 20  # seconds, in which commits that are under way may end

# A bookmark is PackStream: a list of the database's id and its last commit, then an empty list.
_BOOKMARK = re.compile(rb"\x91\xcc\x10(?P<database>.{16})[\xc9-\xcb]?(?P<commit>.+)\x90", re.DOTALL)


@dataclass(frozen=True)
class GraphState:
    edits: str  # while it stays the same, so does all that was loaded
    results: int  # the commits of verdicts, proposals and clusters
    sources: list[Row]
    runs: list[Row]
    counts: dict[str, int]
    is_settled: bool  # no commit was under way, so it holds for as long as none is made

    def usable(self, *kinds: str) -> list[Row]:
        """The sources of these kinds, or of any, of which some version loaded to the end."""
        loaded = (source for source in self.sources if "checksum" in source)
        return [source for source in loaded if not kinds or source["kind"] in kinds]

    def runs_of(self, command: str) -> list[Row]:
        return [run for run in self.runs if run["command"] == command]


def read_sources(graph: Graph) -> list[Row]:
    """The properties of every `Source` node, as they are now."""
    return [row["source"] for row in graph.rows("core/sources")]


def read_state(graph: Graph, earlier: GraphState | None) -> GraphState:
    """The present state. While a load runs, what it has written so far counts as no edit."""
    active = graph.one("core/transactions")
    sources = read_sources(graph)
    is_loading = active["locks"] > 0 and any(source["status"] == "loading" for source in sources)
    edits, results = _commits(graph)
    for pause in PAUSES:
        # A result that is being committed has its number before it is counted.
        if is_loading or active["others"] == 1 or not earlier or earlier.edits == edits:
            break
        time.sleep(pause)
        active = graph.one("core/transactions")
        edits, results = _commits(graph)
    return GraphState(
        edits=earlier.edits if is_loading and earlier else edits,
        results=results,
        sources=sources,
        runs=[row["run"] for row in graph.rows("core/runs")],
        counts=graph.one("core/counts"),
        is_settled=active["others"] == 1 and not is_loading,
    )


def _commits(graph: Graph) -> tuple[str, int]:
    """`edits` and `results`. With a bookmark of another form, every commit counts as an edit."""
    results, bookmark = graph.one("core/results")["commits"], graph.last_commit()
    is_known = re.fullmatch(r"FB:[\w+/]+=*", bookmark)
    if found := is_known and _BOOKMARK.fullmatch(base64.b64decode(bookmark[3:])):
        return f"{found['database'].hex()}:{int.from_bytes(found['commit']) - results}", results
    return bookmark, results
