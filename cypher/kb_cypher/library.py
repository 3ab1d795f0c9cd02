"""The queries, by name: `load/words` is the file load/words.cypher in this folder.

A query may say `latest_review(word, synset)` for the REVIEWED edge that stands between two nodes,
or `latest_verdict(word, synset)` for its verdict. Both are spelt out from review/latest.cypher.
`standing_place(sense)`, from review/place.cypher, is the edge to a new sense's place.
"""

import re
from functools import cache
from pathlib import Path
from string import Template

FOLDER = Path(__file__).parent
COMMENT = re.compile(r"^ *//.*\n", re.MULTILINE)

_LATEST = re.compile(r"\blatest_(?P<part>review|verdict)\((?P<word>[$\w]+), *(?P<synset>\w+)\)")
_PLACE = re.compile(r"\bstanding_place\((?P<sense>\w+)\)")
_RESULTS = (
    *("attachments/", "blocks/", "clusters/", "core/", "new_senses/", "review/"),
    *("load/begin", "load/switch", "load/forget"),  # a `Source` is read with the state
)
_UPDATE = re.compile(r"\b(CREATE|MERGE|SET|REMOVE|DELETE)\b")


@cache
def text(name: str) -> str:
    """A query as plain Cypher."""
    lines = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(line if COMMENT.match(line) else _spelt_out(line) for line in lines)


@cache
def writes(name: str) -> bool:
    """Whether a query changes the graph."""
    return _UPDATE.search(COMMENT.sub("", text(name))) is not None


@cache
def writes_results(name: str) -> bool:
    """Whether a query changes results, new senses, runs or sources, and none of the snapshot."""
    is_one_commit = "IN TRANSACTIONS" not in text(name)
    return name.startswith(_RESULTS) and writes(name) and is_one_commit


def _spelt_out(line: str) -> str:
    def latest(call: re.Match[str]) -> str:
        return _fragment("review/latest", call) + ".verdict" * (call["part"] == "verdict")

    return _LATEST.sub(latest, _PLACE.sub(lambda call: _fragment("review/place", call), line))


def _fragment(name: str, call: re.Match[str]) -> str:
    fragment = Template(COMMENT.sub("", text(name)).strip())
    indent = call.string.removesuffix(call.string.lstrip())
    return fragment.substitute(call.groupdict()).replace("\n", f"\n{indent}")
