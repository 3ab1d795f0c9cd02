"""SemEval-2007: its sentences, as XML or in Melamud's form, and the answer files beside them.

An answer is a line such as ``bright.a 1 :: intelligent 3;clever 3;smart 1;``.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from kb_loaders.errors import ReadError
from kb_loaders.gold.instances import Instance, split_lexelt
from kb_loaders.gold.whole import read_whole

ANSWER = re.compile(r"(?P<lexelt>.+?)\s+(?P<id>\S+)\s+::\s*(?P<substitutes>.*)")
# A substitute may be empty: in CoInCo someone answered with a semicolon.
SUBSTITUTE = re.compile(r"\s*(?P<substitute>.*) (?P<count>[0-9]{1,9})\s*")


@dataclass(frozen=True)
class Answer:
    """How many people gave each substitute for one instance."""

    id: str
    lemma: str
    pos: str
    gold: dict[str, float]


def semeval_sentences(root: etree._Element, path: Path) -> Iterator[Instance]:
    """The instances in the XML of McCarthy and Navigli (2007), as yet without gold."""
    for lexelt in root.iter("lexelt"):
        lemma, pos = split_lexelt(lexelt.get("item", ""), f"{path}, line {lexelt.sourceline}")
        for instance in lexelt.iter("instance"):
            head = instance.find("context/head")
            if head is None or not head.text:
                raise ReadError(
                    f"{path}, line {instance.sourceline}: this instance has no target. "
                    "Mark it with <head> inside <context>."
                )
            before = (instance.findtext("context") or "").lstrip()
            text = before + head.text + (head.tail or "").rstrip()
            start, end = len(before), len(before + head.text)
            yield Instance(instance.get("id", ""), lemma, pos, text, start, end, {})


def melamud_sentences(text: str, path: Path) -> Iterator[Instance]:
    """The instances in a ``.preprocessed`` file of Melamud et al. (2015), as yet without gold."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        place = f"{path}, line {number}"
        try:
            lexelt, instance_id, index, sentence = line.strip().split("\t")
            tokens = sentence.split(" ")
            before, head = tokens[: int(index)], tokens[int(index)]
        except (ValueError, IndexError):
            raise ReadError(
                f"{place}: expected a target, an id, the position of a token and a sentence, "
                "with tabs between them. Gold data is SemEval-2007 or CoInCo, as XML or as a "
                ".preprocessed file, or SWORDS as JSON."
            ) from None
        start = sum(len(token) + 1 for token in before)
        lemma, pos = split_lexelt(lexelt, place)
        yield Instance(instance_id, lemma, pos, " ".join(tokens), start, start + len(head), {})


def answers_beside(path: Path) -> list[Answer]:
    """The answers in every file named ``gold``, ``gold.*`` or ``*.gold`` in the folder of path."""
    files = sorted(
        file
        for file in path.parent.iterdir()
        if "gold" in (file.stem.lower(), file.suffix[1:].lower()) and file.is_file()
    )
    if not files:
        raise ReadError(
            f"{path} holds sentences without their substitutes. "
            "Put its answers, a file named *.gold, in the same folder."
        )
    return [answer for file in files for answer in read_answers(file)]


def read_answers(path: Path) -> list[Answer]:
    """The answers in one file."""
    numbered = enumerate(read_whole(path).split("\n"), 1)
    return [_answer(line, f"{path}, line {number}") for number, line in numbered if line.strip()]


def _answer(line: str, place: str) -> Answer:
    if answer := ANSWER.fullmatch(line.strip()):
        entries = [SUBSTITUTE.fullmatch(e) for e in answer["substitutes"].split(";") if e.strip()]
        if all(entries):
            gold = {e["substitute"]: float(e["count"]) for e in entries if e}
            return Answer(answer["id"], *split_lexelt(answer["lexelt"], place), gold)
    raise ReadError(f"{place}: expected a line such as 'bright.a 1 :: clever 3;smart 1;'.")
