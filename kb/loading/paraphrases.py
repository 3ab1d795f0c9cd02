"""A source of paraphrases, folded onto the loaded WordNet's lemmas."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kb.errors import InputError
from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb_cypher import Progress, Writer
from kb_loaders import entailment
from kb_loaders.english.ids import word_name
from kb_loaders.english.junk import JunkFinder
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.folding import Paraphrases, fold
from kb_loaders.ppdb import Pairs, read_pairs


def load(source: SourceNode, path: Path, digest: str, is_ppdb: bool, progress: Progress) -> Loaded:
    progress("Reading paraphrases", 0, None)
    pairs = read_pairs(
        path, lambda rows: progress("Reading paraphrases", rows, None), headless=is_ppdb
    )

    progress("Finding lemmas", 0, None)
    known = source.graph.one("load/vocabulary")
    folded = fold(
        pairs, dict(zip(known["ids"], known["counts"], strict=True)), dict(known["forms"])
    )
    if not folded.words:
        reasons = ", ".join(f"{reason} ({count:,})" for reason, count in folded.skipped.items())
        raise InputError(f"Every row of {path} was skipped: {reasons}. Is it the right file?")

    node = dict(zip(known["ids"], known["nodes"], strict=True))
    is_mined = is_ppdb or pairs.version != "table"
    junk = JunkFinder(Lemmatiser(frozenset(node), dict(known["forms"])))
    new = [word for word in folded.words if word not in node]
    writer = Writer(source.graph, progress)
    licence = "CC BY 3.0" if is_mined else "unknown"
    with source.loading(digest, version=pairs.version, licence=licence) as tag:
        made = writer.nodes("load/new-words", new, task="Writing new words")
        node.update(zip(new, made, strict=True))
        faults = [(node[word], junk.fault(word_name(word)) if is_mined else None) for word in new]
        writer.write("load/mark-junk", faults, task="Marking junk", mined=is_mined)
        edges = _Edges(pairs, folded, [node[word] for word in folded.words])
        task = "Writing paraphrases"
        writer.write("load/paraphrases", edges, task=task, edges=1, source=source.name, load=tag)

    rows = len(pairs.left) + pairs.skipped.total()
    counts = {"rows": rows, "paraphrases": len(edges), "new_words": len(new)}
    return source.loaded(counts, folded.skipped)


@dataclass(frozen=True)
class _Edges:
    """Rows for the writer, built a batch at a time, as millions of them would not fit in memory."""

    pairs: Pairs
    folded: Paraphrases
    nodes: list[str]

    def __len__(self) -> int:
        return len(self.folded.row)

    def __getitem__(self, edges: slice) -> list[tuple[Any, ...]]:
        pairs, rows = self.pairs, self.folded.row[edges]
        labels = (pairs.entailments[code] for code in pairs.entailment[rows].tolist())
        columns = (
            [self.nodes[word] for word in self.folded.word[edges].tolist()],
            [self.nodes[word] for word in self.folded.paraphrase[edges].tolist()],
            pairs.weight[rows].round(6).tolist(),
            [None if math.isnan(score) else score for score in pairs.score[rows].tolist()],
            [
                (entailment.converse(label) if is_implied else label) or None
                for label, is_implied in zip(labels, self.folded.implied[edges], strict=True)
            ],
        )
        return list(zip(*columns, strict=True))
