"""A change script for EWE, the editor of Open English WordNet."""

import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import yaml

from kb.export.additions import lemma_of, source_id
from kb_cypher import Row
from kb_loaders.english.ids import word_name


def write_script(
    path: Path, additions: Sequence[Row], outside: Sequence[Row], lexicon: str
) -> None:
    """Write an `add_entry` for each addition to `lexicon`, which is given as `id:version`.

    Those `outside` its repository follow as comments, as EWE saves nothing if it lacks one synset.
    """
    prefix = f"{lexicon.partition(':')[0]}-"  # EWE's files have bare ids
    lines = [_comment(f"Words to add to {lexicon}, exported by kb"), "---"]
    for addition in additions:
        lines += [*map(_comment, _evidence(addition)), *_action(addition, prefix)]
    if not additions:
        lines.append("[]")
    if outside:
        lines += ["", _comment("For Open English Namenet, whose repository has these synsets:")]
    for addition in outside:
        lines += map(_comment, [*_evidence(addition), *_action(addition, prefix)])
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def _action(addition: Row, prefix: str) -> list[str]:
    return [
        "- add_entry:",
        f"    synset: {source_id(addition).removeprefix(prefix)}",
        f"    lemma: {_quoted(lemma_of(addition))}",
        f"    pos: {_homograph_key(addition) or addition['pos']}",
    ]


def _homograph_key(addition: Row) -> str | None:
    """`n-1` for the entry `oewn-bow-n-1`. Given a plain `n`, EWE would make a third entry."""
    entry_id = (addition["entry"] or {}).get("lmf_id") or ""
    found = re.search(rf"-({addition['pos']}-\d+)$", entry_id)
    return found[1] if found else None


def _evidence(addition: Row) -> Iterator[str]:
    yield f"{', '.join(addition['lemmas'])}: {addition['definition']}"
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


def _quoted(lemma: str) -> str:
    """Always in quotes, as YAML's readers differ on whether `no` and `1e3` are text."""
    return yaml.safe_dump(lemma, default_style='"', allow_unicode=True, width=math.inf).strip()
