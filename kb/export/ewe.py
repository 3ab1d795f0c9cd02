"""A change script for EWE, the editor of Open English WordNet."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from kb.export.additions import NewSynset, is_new, lemma_of, new_synsets, source_id
from kb_analytics.snapshot.new_senses import credit
from kb_cypher import Row
from kb_loaders.english.ids import word_name

# EWE needs a lexicographer file, even if the loaded edition names none.
LEXFILES = {"n": "noun.Tops", "v": "verb.change", "a": "adj.all", "r": "adv.all"}


def write_script(
    path: Path, additions: Sequence[Row], outside: Sequence[Row], lexicon: str
) -> None:
    """Write the actions that make the additions to `lexicon`, which is given as `id:version`.

    Those `outside` its repository follow as comments, as EWE saves nothing if it lacks one synset.
    """
    prefix = f"{lexicon.partition(':')[0]}-"  # EWE's files have bare ids
    lines = [_comment(f"Words to add to {lexicon}, exported by kb"), "---"]
    lines += _actions(additions, prefix)
    if not additions:
        lines.append("[]")
    if outside:
        lines += ["", _comment("For Open English Namenet, whose repository has these synsets:")]
    lines += (line if line[0] == "#" else _comment(line) for line in _actions(outside, prefix))
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _actions(additions: Sequence[Row], prefix: str) -> Iterator[str]:
    for addition in additions:
        if not is_new(addition):
            yield from map(_comment, _evidence(addition))
            yield from _add_entry(addition, source_id(addition).removeprefix(prefix))
    for synset in new_synsets(additions):
        yield from map(_comment, _evidence(synset.members[0]))
        yield from _add_synset(synset, prefix)


def _add_synset(synset: NewSynset, prefix: str) -> Iterator[str]:
    """The actions that make a new synset. EWE gives it its id, so they call it `last`."""
    first = synset.members[0]
    lexfile = "adj.all" if synset.is_satellite else first["lexname"] or LEXFILES[first["pos"]]
    # `lemmas` get entries with the synset's own `pos`, which suits no satellite and no homograph.
    apart = [row for row in synset.members if synset.is_satellite or _homograph_key(row)]
    lemmas = (_quoted(lemma_of(row)) for row in synset.members if row not in apart)
    yield "- add_synset:"
    yield f"    definition: {_quoted(synset.sense.definition)}"
    yield f"    lexfile: {_quoted(lexfile)}"
    yield f"    pos: {'s' if synset.is_satellite else first['pos']}"
    yield f"    lemmas: [{', '.join(lemmas)}]"
    for place in synset.places if first["pos"] != "r" else ():  # EWE allows an adverb neither
        yield "- add_relation:"
        yield "    source: last"
        yield f"    relation: {'similar' if synset.is_satellite else 'hypernym'}"
        yield f"    target: {source_id(place).removeprefix(prefix)}"
    for addition in apart:
        yield from _add_entry(addition, "last")
    for example in synset.sense.examples:
        yield from ("- add_example:", "    synset: last", f"    example: {_quoted(example)}")


def _add_entry(addition: Row, synset: str) -> list[str]:
    return [
        "- add_entry:",
        f"    synset: {synset}",
        f"    lemma: {_quoted(lemma_of(addition))}",
        f"    pos: {_homograph_key(addition) or addition['pos']}",
    ]


def _homograph_key(addition: Row) -> str | None:
    """`n-1` for the entry `oewn-bow-n-1`. Given a plain `n`, EWE would make a third entry."""
    entry_id = (addition["entry"] or {}).get("lmf_id") or ""
    found = re.search(rf"-({addition['pos']}-\d+)$", entry_id)
    return found[1] if found else None


def _evidence(addition: Row) -> Iterator[str]:
    lead = {"synonym": "", "kind": "A kind of ", "similar": "Similar to "}[addition["relation"]]
    yield f"{lead}{', '.join(addition['lemmas'])}: {addition['definition']}"
    if sense := addition["sense"]:
        yield f"Source: {credit(sense.source)}"
    if addition["status"] == "accepted":
        yield f"Accepted by {addition['by']} on {(addition['at'] or '')[:10]}"
    else:
        yield "Not reviewed"
    if addition["offensive"]:
        yield "Offensive"
    if _homograph_key(addition):
        yield "A homograph: check that this entry has the right pronunciation"
    if addition["note"]:
        yield f"Note: {addition['note']}"
    if addition["weight"] is not None:
        via = ", ".join(map(word_name, addition["via"]))
        yield f"Proposed with weight {addition['weight']:.2f}" + (
            via and f", a paraphrase of {via}"
        )


def _comment(text: str) -> str:
    """One line, without the control characters that YAML forbids even in a comment."""
    return "# " + "".join(mark if mark.isprintable() else " " for mark in text)


def _quoted(text: str) -> str:
    """Always in quotes, as YAML's readers differ on whether `no` and `1e3` are text."""
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=math.inf).strip()
