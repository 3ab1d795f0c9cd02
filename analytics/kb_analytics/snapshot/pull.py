"""Reading the large part of the snapshot from Neo4j.

Its queries are separate transactions. An edge whose end came or went between two of them is left
out, and the commit that did so has the next call read everything again.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count

import numpy as np
from scipy.sparse import coo_array, csr_array

from kb_analytics.snapshot.columns import Index, TextLists, Texts, numbered
from kb_analytics.snapshot.files import digest
from kb_analytics.snapshot.snapshot import Memberships, Pointers, Sentences, Snapshot
from kb_analytics.snapshot.store import Store
from kb_analytics.sparse import Bools, from_edges, offsets_of
from kb_cypher import Graph, Row, retried
from kb_cypher.state import GraphState
from kb_loaders.english.ids import word_name
from kb_loaders.english.offence import is_offensive

KINDS = ("wordnet", "ppdb", "semcor", "glosses")  # of the sources that it holds
LEAST_WEIGHT = 1e-9  # a sparse matrix would drop a paraphrase of weight 0


def open_snapshot(store: Store, state: GraphState, graph: Callable[[], Graph]) -> Snapshot:
    """That of this state. `graph` is called only if the store lacks it."""
    sources = state.usable(*KINDS)
    key = state.edits, [(s["name"], s["checksum"], s.get("revision")) for s in sources]

    def build() -> Snapshot:
        connected = graph()
        store.progress("Reading the graph", 0, None)
        return retried(lambda: pull(connected))

    return store.table("Snapshot", key, Snapshot, build).kept_in(store, key)


def pull(graph: Graph) -> Snapshot:
    # Neo4j works on the next answer while Python takes in the last.
    with ThreadPoolExecutor(1) as pool:
        queries = "words", "synsets", "senses", "pointers", "capitals", "frames"
        answers = pool.map(graph.one, [f"snapshot/{name}" for name in queries])
        vocabulary = next(answers)
        words = Index.of(sorted(vocabulary["ids"]))
        paraphrases = _paraphrases(graph, words)
        columns = next(answers)
        synsets = Index.of(columns["ids"])
        sentences = _sentences(graph, words, synsets)
        memberships = _memberships(next(answers), words, synsets)
        pointers = _pointers(next(answers), synsets)
        capitals, frames = answers
    if not memberships.is_offensive.any():  # as in a WordNet that an early release loaded
        marks = _offensive(memberships, pointers, words, columns)
        memberships = replace(memberships, is_offensive=marks)
    spellings = dict(capitals["names"])
    snapshot = Snapshot(
        words=words,
        is_junk=_among(words, vocabulary["junk"]),
        irregular=dict(sorted(vocabulary["irregular"])),
        capitalised=Texts.of(spellings.get(word, "") for word in words),
        is_acronym=_among(words, capitals["acronyms"]),
        frames={
            frame: np.flatnonzero(_among(words, ids)) for frame, ids in sorted(frames["frames"])
        },
        synsets=synsets,
        synset_names=Index.of(columns["names"]),
        lemmas=TextLists.of(columns["lemmas"]),
        definitions=Texts.of(columns["definitions"]),
        examples=TextLists.of(columns["examples"]),
        lexnames=Texts.of(columns["lexnames"]),
        ilis=Index.of(columns["ilis"]),
        satellite=np.array(columns["satellites"], bool),
        memberships=memberships,
        pointers=pointers,
        sentences=sentences,
        links=paraphrases[0],
        scores=paraphrases[1],
        entailments=paraphrases[2],
    )
    snapshot.digest = digest(snapshot)
    return snapshot


def _among(words: Index, ids: list[str]) -> Bools:
    return np.isin(np.arange(len(words)), words.positions(ids))


def _memberships(found: Row, words: Index, synsets: Index) -> Memberships:
    word, synset = words.positions(found["words"]), synsets.positions(found["synsets"])
    rank = np.array(found["ranks"], np.int32)
    order = np.lexsort((synset, rank, word))
    order = order[np.minimum(word, synset)[order] >= 0]
    return Memberships(
        offsets=offsets_of(np.bincount(word[order], minlength=len(words))),
        word=word[order],
        synset=synset[order],
        rank=rank[order],
        count=np.array(found["counts"], np.int32)[order],
        keys=Texts.of(found["keys"][at] for at in order.tolist()),
        is_proper=np.array(found["proper"], bool)[order],
        is_offensive=np.array(found["offensive"], bool)[order],
    )


def _pointers(found: Row, synsets: Index) -> Pointers:
    source, target = synsets.positions(found["sources"]), synsets.positions(found["targets"])
    kind, starts, ends = numbered(found["types"]), found["from_words"], found["to_words"]
    order = np.lexsort((numbered(ends), numbered(starts), target, kind, source))
    order = order[np.minimum(source, target)[order] >= 0]
    return Pointers(
        offsets=offsets_of(np.bincount(source[order], minlength=len(synsets))),
        source=source[order],
        target=target[order],
        type=kind[order].astype(np.int16),
        types=sorted(set(found["types"])),
        from_words=Texts.of(starts[at] for at in order.tolist()),
        to_words=Texts.of(ends[at] for at in order.tolist()),
    )


def _offensive(senses: Memberships, pointers: Pointers, words: Index, synsets: Row) -> Bools:
    """Which senses the loader would mark."""
    # By synset and word, or "" for all of its words.
    usages: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
    for at in np.flatnonzero(pointers.of_type("DOMAIN_USAGE")).tolist():
        labelled = int(pointers.source[at]), pointers.from_words[at]
        usages[labelled] += synsets["lemmas"][pointers.target[at]]

    def offends(name: str, synset: int) -> bool:
        domains = usages.get((synset, ""), []) + usages.get((synset, name), [])
        lexname, definition = synsets["lexnames"][synset], synsets["definitions"][synset]
        return is_offensive(name, lexname, definition, domains)

    names = map(word_name, words.take(senses.word))
    return np.fromiter(map(offends, names, senses.synset.tolist()), bool)


def _paraphrases(graph: Graph, words: Index) -> tuple[csr_array, csr_array, dict[str, csr_array]]:
    """Their weights and scores, and their entailment labels."""
    # Typed arrays: millions of edges would take gigabytes as lists.
    rows, columns, labels = array("i"), array("i"), array("h")
    weights, scores = array("f"), array("f")
    codes: defaultdict[str, int] = defaultdict(count().__next__)
    for found in graph.stream("snapshot/paraphrases"):
        rows.extend([words.find(found["word"] or "")] * len(found["weights"]))
        columns.extend(map(words.find, found["paraphrases"]))
        labels.extend(map(codes.__getitem__, found["labels"]))
        weights.extend(found["weights"])
        scores.extend(found["scores"])
    shape, known = (len(words), len(words)), np.minimum(rows, columns) >= 0

    def ends(edges: Bools) -> tuple[np.ndarray, np.ndarray]:
        return np.asarray(rows)[edges & known], np.asarray(columns)[edges & known]

    def either_way(values: np.ndarray) -> csr_array:
        matrix = from_edges(*ends(values != 0), shape, values[(values != 0) & known])
        return matrix.maximum(matrix.T).tocsr()

    def counted(code: int) -> csr_array:
        pairs = ends(np.asarray(labels) == code)
        return coo_array((np.ones(len(pairs[0]), np.int16), pairs), shape=shape).tocsr()

    return (
        either_way(np.asarray(weights).clip(LEAST_WEIGHT)),
        either_way(np.asarray(scores)),
        {label: counted(codes[label]) for label in sorted(codes) if label},
    )


def _sentences(graph: Graph, words: Index, synsets: Index) -> Sentences:
    found = graph.rows("snapshot/sentences")
    found.sort(key=lambda row: (str(row["source"]), str(row["id"])))
    edges = [(number, *edge) for number, row in enumerate(found) for edge in row["attests"]]
    sentence, ids, names, start, end = zip(*edges, strict=True) if edges else [()] * 5
    synset = synsets.positions(id or "" for id in ids)
    word = words.positions(name or "" for name in names)
    table = np.array([sentence, synset, word, start, end], np.int32)[:, synset >= 0]
    return Sentences(
        TextLists.of([row["tokens"] for row in found]),
        np.array([row["gloss"] for row in found], bool),
        np.array([row["semcor"] for row in found], bool),
        *table[:, np.lexsort(table[::-1])],
    )
