"""Loading a sense inventory that someone else made."""

from collections import Counter
from collections.abc import Mapping, Sequence

from kb.api.locating import locked_source
from kb.api.senses import sense_model
from kb.api.sources import word_vectors
from kb.errors import InputError
from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.clusters.building import describe_published, shards_of
from kb_analytics.clusters.inventory import replace_clusters
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.senses.model import SenseModel
from kb_cypher import Writer
from kb_loaders.clusters import Inventory, read_inventory
from kb_loaders.english.ids import pos_of
from kb_loaders.text import checksum


def load_clusters(
    session: Session, path: Location, *, name: str | None = None, vectors: str | None = None
) -> Loaded:
    """Load a published sense inventory.

    Args:
        path: A file of lines such as `bug.n :: insect beetle stink_bug`.
        name: The inventory's name; by default the file's.
        vectors: The set that names and aligns the clusters; by default `default`, if any.

    Raises:
        InputError: The file cannot be read as this kind of data.
        StateError: WordNet or the encoder is not loaded.
    """
    session.require_wordnet()
    model, file = sense_model(session), absolute(path)
    written = read_inventory(file)
    if vectors is None and any(s["name"] == "default" for s in session.sources("vectors")):
        vectors = "default"
    with locked_source(session, name, file, "clusters") as source:
        loaded = {s["name"]: s["status"] for s in session.all_sources("clusters")}
        if source.name not in loaded and source.name in session.overlay.inventories:
            raise InputError(f"`kb cluster` made {source.name}. Give another --name.")
        digest = checksum([file])
        if loaded.get(source.name) == "complete" and source.holds(digest):
            return source.unchanged()
        inventory, skipped = _as_word_ids(session, written)
        with source.loading(digest, version=file.name, licence="unknown"):
            _write_published(session, model, source.name, inventory, vectors)
        return source.loaded(session.graph.one("clusters/size", inventory=source.name), skipped)


def _write_published(
    session: Session,
    model: SenseModel,
    name: str,
    inventory: Mapping[str, Sequence[set[str]]],
    vectors: str | None,
) -> None:
    """Each word's clusters are replaced together, so a load cut short leaves all usable."""
    space = word_vectors(session, vectors) if vectors else Vectors.none()
    words = set(inventory).union(*(group for groups in inventory.values() for group in groups))
    Writer(session.graph, session.progress).write("load/new-words", sorted(words), task="Words")
    encoded = WordSenses.of(model, words)
    shards = shards_of({target: sum(map(len, groups)) for target, groups in inventory.items()})
    for number, targets in shards.items():
        some = {target: inventory[target] for target in targets}
        clusters = describe_published(session.graph, some, space, encoded)
        with session.graph.transaction() as transaction:
            replace_clusters(transaction, name, targets, clusters)
        session.progress("Clusters", number + 1, len(shards))
    session.graph.write("clusters/sweep", inventory=name, keep=list(inventory))


def _as_word_ids(
    session: Session, written: Inventory
) -> tuple[dict[str, list[set[str]]], Counter[str]]:
    """Clusters of lemmas, and a count of what that leaves out."""
    inventory: dict[str, list[set[str]]] = {}
    skipped: Counter[str] = Counter()
    for target, ids in fold_inventory(session, written).items():
        inventory[target] = []
        for forms in written[target]:
            skipped["forms of the target itself"] += sum(ids[form] == target for form in forms)
            group = {ids[form] for form in forms} - {target}
            if group in inventory[target]:
                skipped["clusters that repeat another's lemmas"] += 1
            elif group:
                inventory[target].append(group)
    return inventory, +skipped


def fold_inventory(session: Session, written: Inventory) -> dict[str, dict[str, str]]:
    """For each target, the id of each word in its clusters: `fees` is `fee.n`."""
    lemma = session.snapshot.lemmatiser.lemma
    folded = {}
    for target, clusters in written.items():
        pos, forms = pos_of(target), dict.fromkeys(form for forms in clusters for form in forms)
        folded[target] = {form: f"{lemma(form, pos)}.{pos}" for form in forms}
    return folded
