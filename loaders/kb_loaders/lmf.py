"""WordNets in the Global WordNet Association's WN-LMF, versions 1.0 to 1.4."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree
from more_itertools import map_reduce

from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.text import open_bytes
from kb_loaders.wordnet import (
    Pointer,
    SenseRecord,
    SynsetRecord,
    WordNet,
    distinct,
    is_oewn,
    plain_key,
    synset_id,
)

RELATIONS = {
    "hypernym": "HYPERNYM",
    "instance_hypernym": "HYPERNYM",
    "hyponym": "HYPONYM",
    "instance_hyponym": "HYPONYM",
    "entails": "ENTAILS",
    "similar": "SIMILAR_TO",
    "antonym": "ANTONYM",
    "holo_member": "MEMBER_HOLONYM",
    "holo_substance": "SUBSTANCE_HOLONYM",
    "holo_part": "PART_HOLONYM",
    "mero_member": "MEMBER_MERONYM",
    "mero_substance": "SUBSTANCE_MERONYM",
    "mero_part": "PART_MERONYM",
    "attribute": "ATTRIBUTE",
    "derivation": "DERIVATION",
    "domain_topic": "DOMAIN_TOPIC",
    "has_domain_topic": "HAS_DOMAIN_TOPIC",
    "domain_region": "DOMAIN_REGION",
    "has_domain_region": "HAS_DOMAIN_REGION",
    "exemplifies": "DOMAIN_USAGE",
    "is_exemplified_by": "HAS_DOMAIN_USAGE",
    "causes": "CAUSES",
    "also": "ALSO_SEE",
    "participle": "PARTICIPLE",
    "pertainym": "PERTAINYM",
}
_MIRRORS = {"HYPERNYM": "HYPONYM", "HYPONYM": "HYPERNYM"}
_USAGES = {"DOMAIN_USAGE": "HAS_DOMAIN_USAGE", "HAS_DOMAIN_USAGE": "DOMAIN_USAGE"}
_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
# Open English WordNet writes the sense key bright%5:00:00:smart:00 as oewn-bright__5.00.00.smart.00
_KEY_IN_ID = re.compile(r"__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")
_ESCAPES = {"--": "-", "-sp-": "_", "-ap-": "'", "-apos-": "'"}  # they vary with the edition
_ESCAPE = re.compile("|".join(_ESCAPES))

Element = Any
Counts = Callable[[], Mapping[str, int]]  # gives tagged counts by `plain_key`


class _LmfSense(NamedTuple):
    id: str
    entry: str
    form: str
    pos: str
    synset: str  # the file's own id
    key: str | None
    number: int | None  # among the word's senses, where the file says
    frequency: int

    @property
    def word(self) -> str:
        return f"{normalise(self.form)}.{self.pos}"


def read_lmf(path: Path, counts: Counts = dict) -> WordNet:
    """The file's first lexicon. No entity is expanded and nothing is fetched.

    Open English WordNet has no counts, so its senses take those of `counts`.
    """
    lexicon = _LmfReader(path)
    with open_bytes(path) as file:
        elements = etree.iterparse(
            file,
            tag=("Lexicon", "LexiconExtension", "LexicalEntry", "Synset"),
            resolve_entities=False,
        )
        try:
            for _, element in elements:
                if element.tag == "Lexicon":
                    return lexicon.finish(element, counts)
                lexicon.add(element)
                element.clear()
        except etree.XMLSyntaxError as error:
            raise ReadError.at(
                path,
                error.lineno or 1,
                f"this is not well-formed XML within the parser's limits ({error.msg}). Give a "
                "whole WN-LMF file, or the folder with WordNet's data.noun.",
            ) from error
    raise ReadError(f"{path} has no <Lexicon>. Give a WN-LMF file.")


class _LmfReader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.synsets: dict[str, SynsetRecord] = {}  # by the file's own id
        self.members: dict[str, list[str]] = {}
        self.senses: list[_LmfSense] = []
        self.relations: list[tuple[str, str, str]] = []  # source, type, target
        self.forms: dict[str, list[str]] = defaultdict(list)
        self.frames: dict[str, list[str]] = defaultdict(list)  # by the sense's id
        self.subcats: dict[str, list[str]] = defaultdict(list)  # the senses, by a frame's id
        self.skipped: Counter[str] = Counter()

    def add(self, element: Element) -> None:
        if element.tag == "LexiconExtension":
            raise ReadError(f"{self.path} extends a WordNet, and is not one. Give its base.")
        try:
            (self._add_synset if element.tag == "Synset" else self._add_entry)(element)
        except (KeyError, ValueError) as error:
            problem = f"this <{element.tag}> lacks a part or has a bad one ({error}). Correct it."
            raise ReadError.at(self.path, element.sourceline, problem) from error

    def finish(self, lexicon: Element, counts: Counts) -> WordNet:
        if not self.synsets:
            raise ReadError(f"The first lexicon in {self.path} has no synsets.")
        if len({synset.id for synset in self.synsets.values()}) < len(self.synsets):
            raise ReadError(f"Two synsets in {self.path} have one offset. Give each its own id.")
        self._add_frames(lexicon)
        name = f"{lexicon.get('id')}:{lexicon.get('version')}"
        borrows = is_oewn(name) and not any(sense.frequency for sense in self.senses)
        if lent := counts() if borrows else {}:
            self.senses = [
                sense._replace(frequency=lent.get(plain_key(sense.key or ""), 0))
                for sense in self.senses
            ]
        senses = list(self._senses())
        return WordNet(
            version=lexicon.get("version", "unknown"),
            licence=lexicon.get("license", "unknown"),
            synsets=list(self.synsets.values()),
            senses=senses,
            pointers=_usages_mended(list(dict.fromkeys(self._pointers())), name),
            irregular={word: distinct(forms) for word, forms in self.forms.items() if forms},
            lexicon=name,
            skipped=self.skipped,
            awaits_counts=borrows and not lent,
        )

    def _add_entry(self, entry: Element) -> None:
        if (lemma := entry.find("Lemma")) is None:
            raise KeyError("Lemma")
        form, pos = lemma.attrib["writtenForm"], _POS.get(lemma.get("partOfSpeech"), "x")
        name = normalise(form)
        others = (normalise(other.attrib["writtenForm"]) for other in entry.iterfind("Form"))
        self.forms[f"{name}.{pos}"] += [other for other in others if other != name]
        for sense in entry.iterfind("Sense"):
            id, synset = sense.attrib["id"], sense.attrib["synset"]
            count = sum(int(count.text or 0) for count in sense.iterfind("Count"))
            number = int(sense.get("n", 0)) or None
            key = _key(sense, name)
            self.senses.append(
                _LmfSense(id, entry.attrib["id"], form, pos, synset, key, number, count)
            )
            self._add_relations(id, sense.iterfind("SenseRelation"))
            for frame in sense.get("subcat", "").split():
                self.subcats[frame].append(id)
        self._add_frames(entry)

    def _add_frames(self, parent: Element) -> None:
        """WN-LMF 1.0 lists frames in each entry, and later versions once for the lexicon."""
        for frame in parent.iterfind("SyntacticBehaviour"):
            named = frame.get("senses", "").split() + self.subcats[frame.get("id")]
            for sense in named or [sense.get("id") for sense in parent.iterfind("Sense")]:
                self.frames[sense].append(frame.get("subcategorizationFrame", ""))

    def _add_synset(self, synset: Element) -> None:
        own_id, kind = synset.attrib["id"], synset.get("partOfSpeech")
        pos = _POS.get(kind, "x")
        self.synsets[own_id] = SynsetRecord(
            id=synset_id(own_id) or f"{own_id.removesuffix(f'-{kind}')}-{pos}",
            pos=pos,
            satellite=kind == "s",
            lemmas=[],
            definition=" ".join(synset.findtext("Definition", "").split()),
            examples=[_example(e.text) for e in synset.iterfind("Example") if e.text],
            lexname=synset.get("lexfile") or _dublin_core(synset, "subject"),
            lmf_id=own_id,
            ili=None if synset.get("ili", "") in ("", "in") else synset.get("ili"),  # in: proposed
        )
        self.members[own_id] = synset.get("members", "").split()
        self._add_relations(own_id, synset.iterfind("SynsetRelation"))

    def _add_relations(self, source: str, relations: Iterator[Element]) -> None:
        self.relations += [(source, r.attrib["relType"], r.attrib["target"]) for r in relations]

    def _senses(self) -> Iterator[SenseRecord]:
        """Entries that differ only in case, or as adjective and satellite, are one word."""
        for sense in self.senses:
            if sense.synset not in self.synsets:
                raise ReadError(f"{self.path}: the sense {sense.id} names no synset of the file.")
        by_synset = map_reduce(self.senses, lambda sense: sense.synset)
        of_word = map_reduce(self.senses, lambda sense: sense.word)
        order = {word: distinct(s.synset for s in _ranked(own)) for word, own in of_word.items()}

        for own_id, synset in self.synsets.items():
            place = {member: i for i, member in enumerate(self.members[own_id])}
            members = sorted(
                by_synset.get(own_id, []), key=lambda s: place.get(s.entry, place.get(s.id, 0))
            )
            synset.lemmas.extend(distinct(sense.form for sense in members))
            for word, same in map_reduce(members, lambda sense: sense.word).items():
                forms, count = distinct(s.form for s in same), sum(s.frequency for s in same)
                rank = order[word].index(own_id) + 1
                frames = distinct(f for s in same for f in self.frames.get(s.id, ()) if f) or None
                yield SenseRecord(
                    word, synset.id, forms, same[0].key, rank, count, same[0].entry, frames
                )

    def _pointers(self) -> Iterator[Pointer]:
        ends: dict[str, tuple[SynsetRecord, str | None]] = {
            i: (s, None) for i, s in self.synsets.items()
        }
        ends |= {s.id: (self.synsets[s.synset], word_name(s.word)) for s in self.senses}
        for source, relation, target in self.relations:
            if relation not in RELATIONS or target not in ends:
                self.skipped["a relation of another type, or into another lexicon"] += 1
                continue
            (start, from_word), (end, to_word) = ends[source], ends[target]
            kind = RELATIONS[relation]
            if kind in _MIRRORS:  # some files list only one direction
                instance = relation.startswith("instance")
                yield Pointer(kind, start.id, end.id, instance)
                yield Pointer(_MIRRORS[kind], end.id, start.id, instance)
            else:
                kind = "VERB_GROUP" if (kind, start.pos) == ("SIMILAR_TO", "v") else kind
                yield Pointer(kind, start.id, end.id, None, from_word, to_word)


def _ranked(senses: list[_LmfSense]) -> list[_LmfSense]:
    """A word's senses in one order, though they may be in several entries, as `CAT` and `cat` are.

    Each entry keeps its own order. The one with the commonest sense to come goes next, and of
    equals the one in lower case.
    """
    if len(senses) == len({sense.number for sense in senses} - {None}):
        return sorted(senses, key=lambda sense: sense.number or 0)
    in_order = sorted(senses, key=lambda sense: sense.number or len(senses))
    entries = map_reduce(in_order, lambda sense: sense.entry)
    if len(entries) == 1:
        return entries.popitem()[1]

    def queue(own: list[_LmfSense]) -> Iterator[tuple[int, bool, int, _LmfSense]]:
        to_come = reversed([*accumulate((sense.frequency for sense in reversed(own)), max)])
        for place, (count, sense) in enumerate(zip(to_come, own, strict=True)):
            yield -count, sense.form != sense.form.lower(), place, sense

    return [sense for *_, sense in heapq.merge(*map(queue, entries.values()), key=lambda e: e[:3])]


def _usages_mended(pointers: list[Pointer], lexicon: str) -> list[Pointer]:
    """The Open Multilingual Wordnet has `exemplifies` run from a domain, such as slang, to a word.

    Domains are few and their words many, which tells an edition that has it right.
    """
    ends = [(p.source, p.target) for p in pointers if p.type == "DOMAIN_USAGE"]
    ends += [(p.target, p.source) for p in pointers if p.type == "HAS_DOMAIN_USAGE"]
    excess = len({word for word, _ in ends}) - len({domain for _, domain in ends})
    if excess > 0 or not lexicon.startswith("omw-"):
        return pointers
    return [p._replace(type=_USAGES[p.type]) if p.type in _USAGES else p for p in pointers]


def _dublin_core(element: Element, name: str) -> str | None:
    """An attribute such as dc:subject, whose namespace differs between versions."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), None)


def _key(sense: Element, name: str) -> str | None:
    if "%" in (given := _dublin_core(sense, "identifier") or ""):
        return given
    if match := _KEY_IN_ID.search(sense.attrib["id"]):
        rest = _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], ":".join(match.groups()))
        return f"{name.replace(' ', '_')}%{rest}"
    return None


def _example(text: str) -> str:
    text = " ".join(text.split())
    return text[1:-1] if re.fullmatch(r'"[^"]*"', text) else text
