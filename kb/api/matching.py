"""From what people type to the graph's words and synsets."""

import difflib
import heapq
import logging
import shlex
import string
import sys
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from kb.errors import NotFound
from kb.loading.source import is_outdated
from kb.references import POS_NAMES, is_synset, part_of_speech, synset_reference
from kb.session import Session
from kb_analytics.snapshot import NewSense, Snapshot
from kb_analytics.sparse import Ints
from kb_cypher import Row
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.spelling import fold_ligatures, normalise, unaccented
from kb_loaders.wordnet import foreign_version

log = logging.getLogger("kb")

SUGGESTIONS = 5
LONGEST_WORD = 100
NEAR = 3_000  # words that begin alike, among which a misspelling's is sought


def find_words(session: Session, text: str, pos: str | None = None) -> list[str]:
    """The ids of the words that `text` names or is a form of, those that it names first."""
    session.require_wordnet()
    ids = match_words(session, [text], pos)[text]
    if not ids:
        raise NotFound(unknown_word_message(session, text, pos))
    form = normalise(text)
    lemmas = [word for word in ids if form not in (word, word_name(word))]
    if lemmas:
        also = "also " if len(lemmas) < len(ids) else ""
        log.info("Reading %r %sas %s.", text, also, " and ".join(lemmas))
    return ids


def match_words(
    session: Session, texts: Iterable[str], pos: str | None = None
) -> dict[str, list[str]]:
    """`find_words` for many texts at once, with no notice, and an empty list for a miss."""
    parts = part_of_speech(pos) if pos else "".join(POS_NAMES)
    readings = {text: _readings(normalise(text), parts) for text in texts}
    lemmatiser = session.overlay.lemmatiser
    words = {text: _words(normalise(text), readings[text], lemmatiser) for text in readings}
    # A stored word may hold a ligature, so only a miss is spelled out.
    if missed := [text for text in words if not words[text] and fold_ligatures(text) != text]:
        plain = match_words(session, map(fold_ligatures, missed), pos)
        words |= {text: plain[fold_ligatures(text)] for text in missed}
    return words


def unknown_word_message(session: Session, text: str, pos: str | None) -> str:
    form = normalise(text)[:LONGEST_WORD]
    name = _readings(form, "".join(POS_NAMES))[-1][0]
    if (pos or name != form) and (others := match_words(session, [name])[name]):
        if not pos:
            return f"{name!r} is not known in that part of speech. Try {' or '.join(others)}."
        # An option or a synset has fixed the part of speech, so trying the others would fail too.
        word = shlex.quote(name)
        return (
            f"{text!r} is not known in the part of speech that is needed here "
            f"({POS_NAMES[part_of_speech(pos)]}). The knowledge base has {' and '.join(others)}. "
            f"`kb show {word}` lists its senses and paraphrases, and `kb review accept {word} "
            "SYNSET` adds it to any synset."
        )
    close = near_words(session.snapshot, name)
    advice = f" Did you mean {', '.join(close[:SUGGESTIONS])}?" if close else ""
    return f"The knowledge base has no word {text!r}.{advice}"


def near_words(snapshot: Snapshot, name: str) -> list[str]:
    """The names that a misspelling may have meant, the likeliest first."""
    edits = single_edits(name)
    words = snapshot.words.positions(f"{edit}.{pos}" for edit in edits for pos in POS_NAMES)
    senses = _senses_by_name(
        snapshot, np.union1d(words[words >= 0], _with_prefix(snapshot.words, name[:3])[:NEAR])
    )
    close = difflib.get_close_matches(name, senses, n=3 * SUGGESTIONS, cutoff=0.65)
    # Of the words one edit away, the one with most senses is the likeliest to be meant.
    return sorted(close, key=lambda word: -1 - senses[word] if word in edits else 0)


def completions(session: Session, prefix: str, limit: int = 10) -> list[str]:
    """Return the words that begin with some letters: the word itself, then those with most senses.

    Args:
        prefix: The letters.
        limit: How many words.
    """
    start = unaccented(normalise(prefix))
    if prefix.strip() and prefix.endswith((" ", "_")):
        start += " "
    snapshot, new = session.snapshot, session.overlay.new_senses.words
    senses = _senses_by_name(snapshot, _with_prefix(snapshot.words, start))
    senses.update(word_name(new[at]) for at in _with_prefix(new, start).tolist())
    return heapq.nsmallest(
        limit, senses, lambda name: (name != start, -senses[name], len(name), name)
    )


def _with_prefix(ids: Sequence[str], prefix: str) -> Ints:
    """The positions, among sorted ids, of those that begin with a prefix."""
    return np.arange(bisect_left(ids, prefix), bisect_left(ids, prefix + chr(sys.maxunicode)))


def _senses_by_name(snapshot: Snapshot, words: Ints) -> Counter[str]:
    """The number of senses that each name has among these words. Junk is left out."""
    words, senses = words[~snapshot.is_junk[words]], Counter[str]()
    sizes = np.diff(snapshot.memberships.offsets)[words].tolist()
    for name, size in zip(snapshot.names.take(words), sizes, strict=True):
        senses[name] += size
    return senses


def find_synset(session: Session, text: str) -> str:
    """The id of a synset, given its id, its ILI, a sense key or any name that NLTK has."""
    wordnet = session.require_wordnet()
    if found := match_synsets(session, [text]):
        return found[text]
    if not is_synset(text):
        raise NotFound(
            f"{text!r} does not name a synset. Give a name such as bug.n.01, an id such as "
            "02236355-n, an ILI such as i46360, or a sense key such as bug%1:05:02::"
        )
    reference, version = synset_reference(text), wordnet["version"]
    if other := _other_wordnet(text, wordnet):
        raise NotFound(
            f"{text!r} is an id of {other}, and this knowledge base holds "
            f"WordNet {wordnet.get('lexicon', version)}, whose ids differ. "
            "Give the synset's ILI or one of its sense keys."
        )
    advice = f"`kb show {reference.get('word') or 'WORD'}` lists the senses."
    if "ili" in reference and is_outdated(wordnet):
        advice = "`kb load` adds the ILIs that it lacks."
    elif "ili" in reference and version != "3.0" and "lexicon" not in wordnet:
        advice = "Only WordNet 3.0 and WN-LMF files have ILIs. Give a sense key."
    raise NotFound(f"WordNet {version} has no synset {text!r}. {advice}")


def find_new_sense(session: Session, text: str) -> NewSense:
    senses = session.overlay.new_senses
    if (at := senses.find(text.strip().lower())) < 0:
        raise NotFound(f"No new sense in use has the id {text!r}. `kb show WORD` lists the senses.")
    return senses[at]


def synset_name(session: Session, text: str) -> str:
    """The name of the synset that `find_synset` finds."""
    at = session.snapshot.synsets.find(find_synset(session, text))
    return session.snapshot.synset_names[at]


def match_synsets(session: Session, texts: Iterable[str]) -> dict[str, str]:
    """`find_synset` for many texts at once. A miss is left out."""
    wordnet = session.require_wordnet()
    snapshot = session.snapshot
    found = {
        text: _synset(snapshot, text) for text in set(texts) if not _other_wordnet(text, wordnet)
    }
    return {text: snapshot.synsets[at] for text, at in found.items() if at >= 0}


def _synset(snapshot: Snapshot, text: str) -> int:
    """The position of the synset that a text means by id, ILI, sense key or number, or -1."""
    reference = synset_reference(text)
    if "ili" in reference:
        return snapshot.ilis.find(reference["ili"])
    if (at := snapshot.synsets.find(reference["id"])) >= 0 or "word" not in reference:
        return at
    senses = snapshot.senses_of(reference["word"])
    if "keys" in reference:
        return next((s.synset for s in senses if (s.key or "").lower() in reference["keys"]), -1)
    counted = [
        s.synset for s in senses if snapshot.satellite[s.synset] or not reference["satellite"]
    ]
    return counted[reference["index"]] if 0 <= reference["index"] < len(counted) else -1


def _other_wordnet(text: str, wordnet: Row) -> str | None:
    return foreign_version(text.strip().lower(), wordnet["version"], wordnet.get("lexicon"))


def find_model(session: Session, name: str | None) -> str | None:
    """The model whose weights to use: the one named, or `default`, or else None for any."""
    if (name or "default") in session.overlay.models:
        return name or "default"
    if name:
        raise NotFound(f"No model named {name!r} has proposals. `kb status` lists the models.")
    return None


def _readings(form: str, parts: str) -> list[tuple[str, str]]:
    """The (form, part of speech) pairs that a text can mean: as it stands, then as `bug.n`."""
    readings = [(form, part) for part in parts]
    name, _, suffix = form.rpartition(".")
    if name and suffix in (*POS_NAMES, "s") and part_of_speech(suffix) in parts:
        readings.append((name, part_of_speech(suffix)))
    return readings


def _words(text: str, readings: list[tuple[str, str]], lemmatiser: Lemmatiser) -> list[str]:
    if text in lemmatiser.words and (word_name(text), pos_of(text)) in readings:
        return [text]  # an id means that word alone: saw.v is not see.v
    ids = [f"{lemma}.{pos}" for form, pos in readings for lemma in lemmatiser.lemmas(form, pos)]
    return sorted(dict.fromkeys(ids), key=lambda word: word_name(word) != text)


def single_edits(word: str) -> set[str]:
    """Every text that is one insertion, deletion, replacement or swap of letters away."""
    marks = ["", *string.ascii_lowercase, *" -.'"]
    splits = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    swaps = {left + right[1::-1] + right[2:] for left, right in splits}
    others = {left + m + right[cut:] for left, right in splits for m in marks for cut in (0, 1)}
    return swaps | others
