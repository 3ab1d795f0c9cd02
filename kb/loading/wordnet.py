"""WordNet's synsets, words, senses and pointers."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from kb.errors import InputError
from kb.loading.concurrency import in_background
from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location
from kb_cypher import Graph, Progress, Row, Writer
from kb_cypher.state import read_sources
from kb_loaders import downloads, oewn, text, wndb
from kb_loaders.archives import unpacked
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.offence import is_offensive
from kb_loaders.english.paradigms import inflections
from kb_loaders.errors import ReadError
from kb_loaders.lmf import Counts, read_lmf
from kb_loaders.wordnet import SynsetRecord, WordNet, foreign_version, plain_key, synset_id

log = logging.getLogger("kb")


@contextmanager
def located(path: Path) -> Iterator[Path]:
    """The folder of database files, or the WN-LMF file, that `path` is or holds."""
    with unpacked(path.parent if path.name.startswith(("data.", "index.")) else path) as found:
        if not found.is_dir():
            yield found
        elif inside := wndb.find_folder(found) or min(found.rglob("*.xml"), default=None):
            yield inside
        else:
            raise InputError(
                f"{path} holds no WordNet. Give the folder with data.noun, or a WN-LMF file."
            )


@contextmanager
def edition_or_path(session: Session, path: Location | None) -> Iterator[Location | None]:
    """The file of the edition that `path` names, as `oewn:2024` does, or else `path` itself."""
    if isinstance(path, str) and not Path(path).exists() and (edition := oewn.edition(path)):
        with oewn.fetched(edition, session.settings.cache, session.progress) as file:
            yield file
    else:
        yield path


def princeton_counts(session: Session) -> dict[str, int]:
    """WordNet 3.0's tagged counts by sense key, or none if it cannot be had."""
    try:
        package = downloads.nltk_package("wordnet", session.settings.cache, session.progress)
        with located(package) as folder:
            return wndb.read_counts(folder)
    except ReadError as error:
        log.warning("%s Then load this WordNet again, to give its senses 3.0's counts.", error)
        return {}


def checksum(path: Path) -> str:
    return text.checksum(wndb.files(path) if path.is_dir() else [path])


def read(path: Path, counts: Counts = dict) -> WordNet:
    if path.is_dir():
        return wndb.read_wndb(path)
    return read_lmf(path, counts)


def load(
    source: SourceNode, records: Callable[[], WordNet], digest: str, progress: Progress
) -> Loaded:
    progress("Reading WordNet", 0, None)
    wordnet = records()
    names = wordnet.names()
    words = sorted({sense.word for sense in wordnet.senses})
    writer = Writer(source.graph, progress)
    # While the server writes synsets:
    english = in_background(lambda: (_inflections(wordnet), _offensive(wordnet)))

    about = {"version": wordnet.version, "licence": wordnet.licence, "lexicon": wordnet.lexicon}
    with source.loading(digest, **about), writer.unindexed(len(names) + len(words)):
        rows = [(*synset, names[synset.id]) for synset in wordnet.synsets]
        made = writer.nodes("load/synsets", rows, task="Writing synsets")
        synset = dict(zip(names, made, strict=True))

        forms, offensive = english()
        spelt = [(w, word_name(w), pos_of(w), wordnet.irregular.get(w), forms[w]) for w in words]
        made = writer.nodes("load/words", spelt, task="Writing words")
        word = dict(zip(words, made, strict=True))

        senses = [
            (word[w], synset[s], *rest, (w, s) in offensive or None)
            for w, s, *rest in wordnet.senses
        ]
        writer.write("load/senses", senses, task="Writing senses", edges=1)

        pointers = [(kind, synset[s], synset[t], *rest) for kind, s, t, *rest in wordnet.pointers]
        writer.write("load/pointers", pointers, task="Writing pointers", edges=1)
    if wordnet.awaits_counts:
        source.leave_outdated()

    parts = {"synsets": synset, "words": word, "senses": senses, "pointers": pointers}
    return source.loaded({what: len(part) for what, part in parts.items()}, wordnet.skipped)


def complete(source: SourceNode, records: Callable[[], WordNet], progress: Progress) -> Loaded:
    """Add what an earlier loader left out. All else hangs on WordNet, so it is never replaced."""
    progress("Reading WordNet", 0, None)
    wordnet, writer = records(), Writer(source.graph, progress)
    names, is_lmf = wordnet.names(), wordnet.lexicon is not None
    synsets = [(s.id, s.ili, names[s.id]) for s in wordnet.synsets if s.ili or is_lmf]
    words = sorted(_inflections(wordnet).items())
    senses = [
        (sense.word, sense.synset, sense.frames, sense.key, sense.rank, sense.frequency)
        for sense in wordnet.senses
        if sense.frames or is_lmf
    ]
    writer.write("load/complete-synsets", synsets, task="Completing synsets")
    writer.write("load/complete-words", words, task="Completing words")
    writer.write("load/complete-senses", senses, task="Completing senses")
    source.graph.write("load/mark-offensive", rows=sorted(_offensive(wordnet)))
    if is_lmf:
        usages = [list(p) for p in wordnet.pointers if p.type.endswith("DOMAIN_USAGE")]
        source.graph.write("load/complete-usages", rows=usages)
    source.mark_up_to_date()  # last, so that a load that is cut short leaves it out of date
    if wordnet.awaits_counts:
        source.leave_outdated()
    return source.loaded({"synsets": len(synsets), "words": len(words), "senses": len(senses)})


def _inflections(wordnet: WordNet) -> dict[str, list[str]]:
    """Each word's inflected forms. One that only names a person or place has no regular ones."""
    instances = {p.source for p in wordnet.pointers if p.instance and p.type == "HYPERNYM"}
    common = {sense.word for sense in wordnet.senses if sense.synset not in instances}
    names = {s.word: wordnet.irregular.get(s.word, []) for s in wordnet.senses}
    return names | {word: inflections(word, wordnet.irregular) for word in common}


def _offensive(wordnet: WordNet) -> set[tuple[str, str]]:
    """The words and synsets of the senses that are slurs or obscenities."""
    synsets = {synset.id: synset for synset in wordnet.synsets}
    # By synset and word, or None for all of its words.
    usages: defaultdict[tuple[str, str | None], list[str]] = defaultdict(list)
    for pointer in wordnet.pointers:
        if pointer.type == "DOMAIN_USAGE":
            usages[pointer.source, pointer.from_word] += synsets[pointer.target].lemmas

    def offends(name: str, synset: SynsetRecord) -> bool:
        domains = [*usages.get((synset.id, None), ()), *usages.get((synset.id, name), ())]
        return is_offensive(name, synset.lexname, synset.definition, domains)

    return {(w, s) for w, s, *_ in wordnet.senses if offends(word_name(w), synsets[s])}


class SynsetFinder:
    """Finds the loaded WordNet's synsets by id, name, ILI or sense key, thousands at a time."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def __call__(self, reference: str) -> str | None:
        if "%" in reference:
            return self._keys.get(plain_key(reference))
        if not (id := synset_id(reference)):
            return self._names.get(reference.lower().replace(" ", "_"))
        return None if foreign_version(reference, *self._version) else self._names.get(id)

    @cached_property
    def _version(self) -> tuple[str, str | None]:
        held: Row = next((one for one in read_sources(self._graph) if one["kind"] == "wordnet"), {})
        return held.get("version", ""), held.get("lexicon")

    @cached_property
    def _names(self) -> dict[str, str]:
        found = self._graph.one("load/synset-names")
        names = [*found["names"], *map(str.lower, found["ids"]), *found["ilis"]]
        return {name: id for name, id in zip(names, found["ids"] * 3, strict=True) if name}

    @cached_property
    def _keys(self) -> dict[str, str]:
        found = self._graph.one("load/sense-keys")
        return dict(zip(map(plain_key, found["keys"]), found["ids"], strict=True))
