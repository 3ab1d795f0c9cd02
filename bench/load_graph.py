"""Loading WordNet and the default paraphrases into a running server, new and then warm."""

import csv
import shutil
from collections.abc import Iterator
from pathlib import Path

import kb
from bench.harness import Bench, Comparison, seconds

SEPARATOR = "\x1f"  # between a list's items, as examples hold semicolons

# Each file for the importer: its option, the pattern, its first columns and its properties.
EDGE = "a.id AS `:START_ID({})`, b.id AS `:END_ID({})`, type(x) AS `:TYPE`"
FILES = [
    (
        "nodes=Word",
        "(x:Word)",
        "x.id AS `id:ID(Word)`",
        "name pos in_wordnet:boolean forms:string[]",
    ),
    (
        "nodes=Synset",
        "(x:Synset)",
        "x.id AS `id:ID(Synset)`",
        "name pos satellite:boolean lemmas:string[] definition examples:string[] lexname",
    ),
    (
        "relationships",
        "(a:Word)-[x]->(b:Synset)",
        EDGE.format("Word", "Synset"),
        "forms:string[] key rank:long count:long",
    ),
    (
        "relationships",
        "(a:Synset)-[x]->(b:Synset)",
        EDGE.format("Synset", "Synset"),
        "instance:boolean from_word to_word",
    ),
    (
        "relationships",
        "(a:Word)-[x]->(b:Word)",
        EDGE.format("Word", "Word"),
        "source load weight:double",
    ),
]


def measure(bench: Bench) -> Iterator[Comparison]:
    folder = bench.scratch / "load"
    shutil.rmtree(folder, ignore_errors=True)
    with kb.open(folder / "online") as db:
        try:
            db.server.start()
            ours = seconds(lambda: (db.load_wordnet(), db.load_ppdb()))
            inputs = list(_export(db, folder))
            for source in ("mwa_ppdb", "wordnet"):
                db.remove_source(source)
            again = seconds(lambda: (db.load_wordnet(), db.load_ppdb()))
        finally:
            db.server.end()

    importer = kb.open(folder / "offline").server
    command = ["database", "import", "full", "--array-delimiter=U+001F", *inputs, "--", "neo4j"]
    theirs = seconds(lambda: importer.admin(*command))
    shutil.rmtree(folder)
    note = "the importer is given finished CSV files, and builds no indexes"
    rival = "neo4j-admin import"
    yield Comparison("Loading WordNet and paraphrases", rival, ours, theirs, 2.5, note=note)
    yield Comparison("The same again, on the server that is now warm", rival, again, theirs)


def _export(db: kb.KnowledgeBase, folder: Path) -> Iterator[str]:
    """Write the graph as CSV files, and yield the importer's option for each."""
    for number, (option, pattern, keys, properties) in enumerate(FILES):
        columns = [f"x.{name.partition(':')[0]} AS `{name}`" for name in properties.split()]
        path = folder / f"{number}.csv"
        with (
            db.graph.session(fetch_size=-1) as session,
            path.open("w", encoding="utf-8", newline="") as file,
        ):
            rows = session.run(f"MATCH {pattern} RETURN {keys}, {', '.join(columns)}")
            writer = csv.writer(file)
            writer.writerow(rows.keys())
            writer.writerows(map(_cell, row) for row in rows)
        yield f"--{option}={path}"


def _cell(value: object) -> object:
    if isinstance(value, list):
        return SEPARATOR.join(value)
    return str(value).lower() if isinstance(value, bool) else value
