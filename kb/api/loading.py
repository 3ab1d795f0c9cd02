"""Loading and removing sources."""

import logging
import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from kb.api.encoder import load_encoder
from kb.api.glossaries import load_glossary
from kb.api.locating import locate, locked_source, only_file
from kb.api.preparing import preparing_all
from kb.api.sources import WITNESS_KINDS
from kb.api.witness_sources import load_default_witnesses
from kb.errors import InputError, NotFound, StateError
from kb.loading import paraphrases, sentences, vectors, wordnet
from kb.loading.concurrency import in_background, without_gc
from kb.loading.prefetch import prefetch
from kb.loading.source import SourceNode, is_outdated
from kb.references import checked_name
from kb.results.reports import Loaded
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Row
from kb_loaders import archives, downloads, glosses, semcor, text, vector_sets
from kb_loaders.errors import ReadError
from kb_loaders.vectors import read_vectors
from kb_loaders.wordnet import WordNet, is_oewn

log = logging.getLogger("kb")

WORDNETS = {"3.0": "wordnet", "3.1": "wordnet31", "2021": "wordnet2021"}  # NLTK's, by version

_CARRY_REVIEWS = (
    "To carry reviews over by sense key, run `kb review export --verdicts verdicts.tsv` here and "
    "`kb review import verdicts.tsv` there. For blocks it is `kb block --list --format tsv` and "
    "`kb block --input FILE`."
)
_ANOTHER = (
    "This knowledge base holds another WordNet (version {version}), and synset ids differ between "
    "WordNets. Set KB_HOME to a new folder and load {path} there. " + _CARRY_REVIEWS
)


def load(session: Session) -> Table[Loaded]:
    """Load the default data: WordNet 3.0, PPDB pairs, vectors, SemCor, a glossary and more.

    A WordNet that is already loaded, of whatever version, stays. So do vectors that you named
    `default`. A source that an earlier release loaded in part is completed in place. If the
    translations or the thesaurus cannot be had, it says so and goes on.

    Raises:
        InputError: The data cannot be downloaded.
    """
    if not (session.settings.uri or session.server.folder.path.exists()):
        prefetch(session)  # any other may hold the user's own data in place of the default
    loaded = [_default_wordnet(session)]
    with session.writing("load"):
        loaded.append(load_ppdb(session))
        versions = {source["name"]: source["version"] for source in session.sources("vectors")}
        if versions.get("default", "word2vec_sample") == "word2vec_sample":
            loaded.append(load_vectors(session))
        else:
            loaded.append(Loaded("default", "vectors", "unchanged"))
        loaded.append(load_semcor(session))
        loaded += load_default_witnesses(session)
        loaded.append(load_encoder(session))
    with preparing_all(session):
        loaded.append(load_glossary(session))
    return Table(loaded)


def _default_wordnet(session: Session) -> Loaded:
    """WordNet 3.0, or the one that is here, completed if it is out of date and can be fetched."""
    for held in session.sources("wordnet"):
        package = None if "lexicon" in held else WORDNETS.get(held["version"])
        if package and is_outdated(held):
            with suppress(ReadError):  # it may be the user's own copy, on a machine that is offline
                files = downloads.nltk_package(package, session.settings.cache, session.progress)
                return _load_wordnet(session, files, held["name"], any_will_do=True)
        if is_oewn(held.get("lexicon")) and is_outdated(held):
            edition = f"oewn:{held['version']}"
            with suppress(ReadError), wordnet.edition_or_path(session, edition) as file:
                return _load_wordnet(session, file, held["name"], any_will_do=True)
        if held["status"] == "complete":
            return _left_unchanged(held)
    return _load_wordnet(session, None, "wordnet", any_will_do=True)


def load_wordnet(
    session: Session, path: Location | None = None, *, name: str = "wordnet"
) -> Loaded:
    """Load a WordNet.

    Args:
        path: Its database files (a folder or an archive), a WN-LMF file, or the name `wordnet`
            (3.0, the default), `wordnet31` or `wordnet2021`. `oewn` is the current edition of
            Open English WordNet, and `oewn:2024` that one.
        name: The source's name.

    Raises:
        InputError: The file cannot be read as this kind of data.
        StateError: The knowledge base holds a different WordNet.
    """
    with wordnet.edition_or_path(session, path) as file:
        return _load_wordnet(session, file, checked_name(name), any_will_do=False)


@without_gc()
def _load_wordnet(
    session: Session, path: Location | None, name: str, *, any_will_do: bool
) -> Loaded:
    given, _ = locate(session, path, [*WORDNETS.values(), "oewn"])
    with wordnet.located(given) as found:
        digest = wordnet.checksum(found)
        counts = partial(wordnet.princeton_counts, session)
        records: Callable[[], WordNet] = partial(wordnet.read, found, counts)
        if not session.all_sources("wordnet"):
            records = in_background(records)  # while a new server makes its first indexes
        with session.writing("load"):
            for other in session.all_sources("wordnet"):
                earlier = SourceNode(session.graph, other["name"], "wordnet")
                if earlier.holds(digest):
                    return earlier.unchanged()
                if earlier.checksum == digest:
                    return wordnet.complete(earlier, records, session.progress)
                if any_will_do and other["status"] == "complete":
                    return _left_unchanged(other)
                if "checksum" in other:
                    raise StateError(_ANOTHER.format(version=other["version"], path=given))
                earlier.remove()  # a load that was cut short
            source = SourceNode(session.graph, name, "wordnet")
            return wordnet.load(source, records, digest, session.progress)


def load_ppdb(session: Session, path: Location | None = None, *, name: str | None = None) -> Loaded:
    """Load paraphrases.

    Args:
        path: A PPDB 1.0 or 2.0 pack, a table of word, paraphrase, pos and score, or the name of
            a 2.0 pack to download, such as `s-lexical`. By default NLTK's `mwa_ppdb`.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be read as this kind of data.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    pack = isinstance(path, str) and not Path(path).exists() and downloads.pack_name(path)
    with ExitStack() as stack:
        if pack:
            download = downloads.ppdb_pack(pack, session.settings.cache, session.progress)
            path = stack.enter_context(download)
        given, package = locate(session, path, ["mwa_ppdb"])
        file = stack.enter_context(only_file(given))
        source = stack.enter_context(locked_source(session, name, given, "ppdb"))
        digest = text.checksum([file])
        if source.holds(digest):
            return source.unchanged()
        return paraphrases.load(source, file, digest, package is not None, session.progress)


def load_semcor(
    session: Session, path: Location | None = None, *, name: str | None = None
) -> Loaded:
    """Load sense-tagged sentences.

    Args:
        path: A file, folder or archive in SemCor's form; by default SemCor itself.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be read as this kind of data.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    given, package = locate(session, path, ["semcor"])
    with archives.unpacked(given) as found, locked_source(session, name, given, "semcor") as source:
        files = semcor.files(found)
        digest = text.checksum(files)
        if source.holds(digest):
            return source.unchanged()
        tagged = (sentence for file in files for sentence in semcor.read_semcor(file))
        licence = "SemCor 3.0" if package else "unknown"
        return sentences.load(source, tagged, digest, licence, session.progress)


def load_glosses(session: Session, path: Location, *, name: str | None = None) -> Loaded:
    """Load further glosses and examples for synsets.

    Args:
        path: A table of synset (an id, name or sense key), gloss and example.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be read as this kind of data.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    file = absolute(path)
    digest = text.checksum([file])
    with locked_source(session, name, file, "glosses") as source:
        if source.holds(digest):
            return source.unchanged()
        rows = glosses.read_glosses(file)
        return sentences.load(source, rows, digest, "unknown", session.progress)


def load_vectors(
    session: Session,
    path: Location | None = None,
    *,
    name: str | None = None,
    contexts: Location | None = None,
    synsets: Location | None = None,
    trust: bool = False,
) -> Loaded:
    """Load word vectors as a named set.

    Args:
        path: word2vec (text or binary), GloVe, fastText .vec or gensim vectors. By default
            NLTK's `word2vec_sample`, as the set `default`.
        name: The source's name; by default the file's. It replaces a source of that name.
        contexts: A second file, of context vectors for the same keys.
        synsets: A table from keys, such as NASARI's, to synsets.
        trust: Allow a gensim file, which is a pickle and can run any code.

    Raises:
        InputError: The file cannot be read as this kind of data.
    """
    given, package = locate(session, path, ["word2vec_sample"])
    second, mapping = (absolute(p) if p else None for p in (contexts, synsets))
    name = name or ("default" if package else None)
    with only_file(given) as file, locked_source(session, name, given, "vectors") as source:
        arrays = sorted(p for p in file.parent.glob("*.npy") if p.name.startswith(file.name))
        digest = text.checksum(filter(None, [file, *arrays, second, mapping]))
        folder = session.settings.vectors / source.name
        if source.holds(digest) and vector_sets.stored_checksum(folder) == digest:
            return source.unchanged()
        batches = (
            vectors.with_contexts(file, second, trust)
            if second
            else read_vectors(file, trust=trust)
        )
        about = {"version": package or file.name, "licence": "unknown"}
        return vectors.store(
            source, folder, batches, digest, session.progress, about=about, mapping=mapping
        )


def remove_source(session: Session, name: str) -> None:
    """Remove a source, and the new words that only it had. Reviews, and what they judge, stay.

    Args:
        name: As `status` lists it.

    Raises:
        NotFound: There is no such source.
        StateError: It is the WordNet, and something is built on it.
    """
    home = session.settings
    folders = {"vectors": home.vectors, "glossary": home.placing}
    folders |= dict.fromkeys(WITNESS_KINDS, home.lists)
    with session.writing("remove"):
        kinds = {source["name"]: source["kind"] for source in session.all_sources()}
        if name not in kinds:
            raise NotFound(f"No source is named {name!r}. `kb status` lists them.")
        if kinds[name] == "clusters":
            raise InputError(f"{name} is an inventory. Run `kb remove inventory {name}`.")
        if kinds[name] == "wordnet":
            _require_bare_wordnet(session, kinds)
        SourceNode(session.graph, name, kinds[name]).remove()
        if folder := folders.get(kinds[name]):
            shutil.rmtree(folder / checked_name(name), ignore_errors=True)


def _require_bare_wordnet(session: Session, kinds: dict[str, str]) -> None:
    counts = session.graph.one("load/dependants")
    built = [what for what, count in counts.items() if count]
    built += [name for name, kind in kinds.items() if kind not in ("wordnet", "vectors")]
    if built:
        raise StateError(
            f"WordNet cannot be removed from under {', '.join(built)}. For another WordNet, "
            f"set KB_HOME to a new folder and load it there. {_CARRY_REVIEWS}"
        )


def _left_unchanged(source: Row) -> Loaded:
    if is_outdated(source):
        log.warning("To complete %s, give its files to `kb load wordnet`.", source["name"])
    return Loaded(source["name"], source["kind"], "unchanged")
