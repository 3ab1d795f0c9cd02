"""Reading and removing sense inventories."""

from collections.abc import Iterable

from kb.api.matching import find_words, match_words
from kb.errors import NotFound
from kb.loading.source import SourceNode
from kb.results.clustering import Cluster
from kb.results.table import Table
from kb.session import Session
from kb_analytics.clusters.inventory import read_clusters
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
    session.require_whole()
    ids = word_ids(session, words)
    found = read_clusters(session.graph, inventory, ids)
    if not found:
        require_inventory(session, inventory)
    clusters = [cluster for word in ids for cluster in found.get(word, [])]
    best = [next(iter(cluster.aligned), None) for cluster in clusters]
    definitions = dict(session.graph.one("clusters/definitions", ids=best)["definitions"])
    return Table(
        Cluster(c.target, c.name, c.lemmas, [*c.words.values()], synset, definitions.get(synset))
        for c, synset in zip(clusters, best, strict=True)
    )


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
    texts = [words] if isinstance(words, str) else list(words)
    ids: list[str] = []
    for text, found in match_words(session, texts).items():
        named = [word for word in found if text in (word, word_name(word))]
        ids += named or find_words(session, text)
    return list(dict.fromkeys(ids))


def inventory_names(session: Session) -> list[str]:
    names = (row["name"] for row in session.graph.rows("clusters/inventories"))
    return sorted(filter(None, names))  # one that is being removed has lost its name


def require_inventory(session: Session, name: str) -> None:
    session.require_whole()
    if name not in (names := inventory_names(session)):
        advice = f"There is {', '.join(names)}." if names else "Run `kb cluster` first."
        raise NotFound(f"No inventory is named {name!r}. {advice}")
