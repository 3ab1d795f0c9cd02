"""Reading and removing sense inventories."""

from collections.abc import Iterable

from more_itertools import always_iterable

from kb.api.matching import find_words, match_words
from kb.errors import NotFound
from kb.loading.source import SourceNode
from kb.results.clustering import Cluster
from kb.results.table import Table
from kb.session import Session
from kb_analytics.offensive import offends_beside
from kb_analytics.snapshot.results import SenseCluster
from kb_loaders.english.ids import word_name


def clusters(
    session: Session, words: str | Iterable[str], *, inventory: str = "default"
) -> Table[Cluster]:
    """Return the clusters of some words, each word's largest first.

    Args:
        words: One word, or many.
        inventory: The name that they are kept under.

    Raises:
        NotFound: There is no such word or inventory.
    """
    ids, snapshot = word_ids(session, words), session.snapshot
    require_inventory(session, inventory)

    def described(cluster: SenseCluster) -> Cluster:
        synset = next(iter(cluster.aligned), None)
        definition = synset and snapshot.definitions[snapshot.synsets.find(synset)]
        rude = [word_name(w) for w in cluster.words if offends_beside(snapshot, w, cluster.target)]
        weights = list(cluster.words.values())
        return Cluster(
            cluster.target, cluster.name, cluster.lemmas, weights, synset, definition, rude
        )

    found = session.overlay.inventory(inventory, ids)
    return Table(described(cluster) for clusters in found.values() for cluster in clusters)


def remove_inventory(session: Session, name: str) -> None:
    """Remove an inventory, and the new words that only it had.

    Args:
        name: As `status` lists it.

    Raises:
        NotFound: There is no such inventory.
    """
    with session.writing("remove"):
        require_inventory(session, name)
        is_loaded = any(source["name"] == name for source in session.all_sources("clusters"))
        # Its records go first, so that nothing half removed passes for whole.
        session.graph.write("core/remove-runs", command="cluster", name=name)
        if is_loaded:
            session.graph.write("load/begin", name=name, kind="clusters")
        session.graph.write("clusters/sweep", inventory=name, keep=[])
        session.graph.write("load/sweep-words")
        if is_loaded:
            SourceNode(session.graph, name, "clusters").remove()


def word_ids(session: Session, words: str | Iterable[str]) -> list[str]:
    """The words that these texts name, or failing that are forms of."""
    ids: list[str] = []
    for text, found in match_words(session, always_iterable(words)).items():
        named = [word for word in found if text in (word, word_name(word))]
        ids += named or find_words(session, text)
    return list(dict.fromkeys(ids))


def require_inventory(session: Session, name: str) -> None:
    if name not in (names := session.overlay.inventories):
        advice = f"There is {', '.join(names)}." if names else "Run `kb cluster` first."
        raise NotFound(f"No inventory is named {name!r}. {advice}")
