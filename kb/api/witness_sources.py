"""Loading a thesaurus and translations, which are witnesses for proposals."""

import logging
from collections import Counter, defaultdict
from collections.abc import Callable

from kb.api.locating import locate, locked_source, only_file
from kb.errors import InputError
from kb.loading import word_lists, wordnet
from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Row
from kb_loaders import archives, text, thesaurus, translations
from kb_loaders.errors import ReadError
from kb_loaders.word_lists import is_intact
from kb_loaders.wordnet import synset_id

log = logging.getLogger("kb")


def load_default_witnesses(session: Session) -> list[Loaded]:
    """Keep those that are loaded, and fetch a kind of which there is none, if that can be done."""
    loaded = []
    for kind, load in ("translations", load_translations), ("thesaurus", load_thesaurus):
        sources = session.sources(kind)
        # A server may be used from several homes, and only one of them has the file.
        whole = [s["name"] for s in sources if _has_file(session, s)]
        try:
            loaded += [Loaded(name, kind, "unchanged") for name in whole] or [load(session)]
        except (ReadError, InputError) as error:
            log.warning("Going on without the %s. %s", kind, error)
        for source in session.sources(kind):
            if not _has_file(session, source):
                remedy = f"Run `kb load {kind} PATH --name {source['name']}`."
                log.warning(
                    "This home lacks the file of %s, or it is damaged. %s", source["name"], remedy
                )
    return loaded


def _has_file(session: Session, source: Row) -> bool:
    return is_intact(session.settings.word_lists(source["name"], source["checksum"]))


def load_thesaurus(
    session: Session, path: Location | None = None, *, name: str | None = None
) -> Loaded:
    """Load a thesaurus, as a witness for proposals.

    Args:
        path: A file with a headword and then its words on each line; by default Moby's.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be downloaded, or read as this kind of data.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    cache, skipped = session.settings.cache, Counter[str]()
    given = thesaurus.fetch_moby(cache, session.progress) if path is None else absolute(path)
    with only_file(given) as file, locked_source(session, name, given, "thesaurus") as source:
        digest = text.checksum([file])
        if source.holds(digest) and is_intact(session.settings.word_lists(source.name, digest)):
            return source.unchanged()
        session.progress("Reading the thesaurus", 0, None)
        lists = thesaurus.read_thesaurus(file, skipped)
        licence = "public domain" if digest == thesaurus.MOBY_SHA256 else "unknown"
        return word_lists.store(source, session.settings, lists, digest, skipped, licence=licence)


def load_translations(
    session: Session, path: Location | None = None, *, name: str | None = None
) -> Loaded:
    """Load other languages' words for synsets, as witnesses for proposals.

    Args:
        path: A file such as `wn-data-fra.tab`, a folder or archive of those, or a table of
            synset, language and word. By default the Open Multilingual Wordnet.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be downloaded, or read as this kind of data.
        StateError: No WordNet is loaded.
    """
    session.require_wordnet()
    (given, package), skipped = locate(session, path, ["omw-1.4"]), Counter[str]()
    with (
        archives.unpacked(given) as found,
        locked_source(session, name, given, "translations") as source,
    ):
        digest = text.checksum(translations.files(found))
        if source.holds(digest) and is_intact(session.settings.word_lists(source.name, digest)):
            return source.unchanged()
        session.progress("Reading translations", 0, None)
        rows = translations.read_translations(found, skipped)
        lists = word_lists.by_synset(rows, _finder(session, translations.is_omw(found)), skipped)
        if not lists:
            raise InputError(
                f"{given} translates no synset of the loaded WordNet. Give a table of synset (an "
                "id, name or sense key), language and word, or files such as wn-data-fra.tab."
            )
        licence = "each language's own" if package else "unknown"
        return word_lists.store(source, session.settings, lists, digest, skipped, licence=licence)


def _finder(session: Session, has_princeton_ids: bool) -> Callable[[str], str | None]:
    """A finder of synsets. It maps WordNet 3.0's ids to any other WordNet's by sense key."""
    find = wordnet.SynsetFinder(session.graph)
    # Debian's WordNet is 3.0 too, but this synset and thousands more have other ids there.
    if not has_princeton_ids or find("eat.v.01") == "01168468-v":
        return find
    votes: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    with wordnet.located(locate(session, None, ["wordnet"])[0]) as princeton:
        for sense in wordnet.read(princeton).senses:
            if sense.key and (ours := find(sense.key)):
                votes[sense.synset][ours] += 1
    carried = {theirs: ours.most_common(1)[0][0] for theirs, ours in votes.items()}
    return lambda reference: carried.get(synset_id(reference))
