"""A home and a backup from each of some earlier commits, and a record of what they hold.

Each set is in a folder named after its commit, and was made by `make_samples.py`. Never make one
again: every later release must open these very files.
"""

import hashlib
import json
import lzma
import tarfile
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path

RELEASES = ("a984824", "e4ba7d7")
HOME, BACKUP, RECORD = "home.tar.xz", "backup.zip", "record.json.xz"

NODES = "MATCH (n) RETURN elementId(n), labels(n), properties(n)"
EDGES = "MATCH (a)-[e]->(b) RETURN elementId(a), type(e), elementId(b), properties(e)"


def sample(release, name):
    return Path(__file__).with_name(release) / name


def unpack_home(release, folder):
    """Unpack a home. Whoever opens it starts its server, and must stop it."""
    with tarfile.open(sample(release, HOME)) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # from Python 3.11.4
        archive.extractall(folder)
    return Path(folder)


def recorded(release):
    """The `graph`, `files`, `status` and `answers` of both samples, as the release read them."""
    return json.loads(lzma.decompress(sample(release, RECORD).read_bytes()))


def read_graph(db):
    """The properties of every node and edge, under names that do not depend on Neo4j's ids."""
    names, found = {}, defaultdict(list)
    with db.graph.session() as session:
        for id, labels, properties in session.run(NODES):
            properties.pop("edit", None)  # it dates a home's caches, and no backup holds it
            names[id] = properties.get("id") or properties.get("name") or "-"
            for label in labels:
                found[f"{label} {names[id]}"].append(properties)
        for start, kind, end, properties in session.run(EDGES):
            found[f"{names[start]} {kind} {names[end]}"].append(properties)
    return dict(found)


def read_files(db):
    """The checksum of each file of the vectors, thesauri and translations."""
    return {
        f"{file.parent.name}/{file.name}": hashlib.sha256(file.read_bytes()).hexdigest()
        for kind in ("vectors", "lists")
        for file in db.settings.home.glob(f"{kind}/*/*")
    }


def lost(before, now, where=""):
    """What `before` holds and `now` does not. Dictionaries, and lists of them, may have grown."""
    if isinstance(before, dict) and isinstance(now, dict):
        for key, value in before.items():
            if key in now:
                yield from lost(value, now[key], f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif _are_rows(before) and _are_rows(now):
        unmatched = list(now)
        for row in before:
            match = next((other for other in unmatched if not any(lost(row, other))), None)
            if match is None:
                yield f"{where} has no {row}"
            else:
                unmatched.remove(match)
    elif before != now:
        yield f"{where} was {before!r}, and is {now!r}"


def _are_rows(value):
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


# Answers that are read and not computed, so that a better model is no reason for them to change.
QUESTIONS = {
    "a word": lambda db: db.words("bug").to_dicts(),
    "an irregular form": lambda db: db.words("teeth").to_dicts(),
    "a reviewer's own word": lambda db: db.words("superbug").to_dicts(),
    "a synset by its key": lambda db: asdict(db.synset("bug%1:26:00::")),
    "synonyms": lambda db: db.synonyms("bug", sense="microbe.n.01"),
    "a search of definitions": lambda db: [
        {"synset": row["synset"]} for row in db.query("search-definitions", text="insects")
    ],
    "sentences": lambda db: db.query("sentences", synset="bug.n.02").to_dicts(),
    "reviews": lambda db: db.reviews().to_dicts(),
    "disagreements": lambda db: db.query("disagreements").to_dicts(),
    "the review queue": lambda db: db.review_queue("bug", min_weight=0).to_dicts(),
    "default proposals": lambda db: db.proposals(["bug", "rule"]).to_dicts(),
    "bayes proposals": lambda db: db.proposals(model="paper").to_dicts(),
    "induced clusters": lambda db: db.clusters(["bug", "rule"]).to_dicts(),
    "co-clusters": lambda db: db.clusters("bug.n", inventory="cocluster").to_dicts(),
    "loaded clusters": lambda db: db.clusters("bug.n", inventory="published").to_dicts(),
}
