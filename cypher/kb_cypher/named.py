"""The named queries: the files in queries/, each headed by its summary and its parameters.

    // The senses of a word.
    // :param word => "bug"
    MATCH (word:Word {name: $word}) ...

A parameter's default is written in JSON.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from kb_cypher import library

_DEFAULT = re.compile(r"^// :param (\w+) => (.+)\n", re.MULTILINE)
_PARAMETER = re.compile(r"\$(\w+)")


@dataclass(frozen=True)
class NamedQuery:
    """A question that analysts often ask, with a default for each of its parameters."""

    name: str
    summary: str
    defaults: dict[str, Any]
    text: str

    def inline(self, parameters: Mapping[str, Any] | None = None) -> str:
        """The query with values in place of its parameters, ready to paste into Browser."""
        values = self.defaults | dict(parameters or {})
        text = _DEFAULT.sub("", self.text)
        return _PARAMETER.sub(lambda name: literal(values[name[1]]), text).strip()


@cache
def named_queries() -> dict[str, NamedQuery]:
    """Every named query, in order of name."""
    names = sorted(file.stem for file in library.FOLDER.glob("queries/*.cypher"))
    return {name: _parse(name, library.text(f"queries/{name}")) for name in names}


def _parse(name: str, text: str) -> NamedQuery:
    summary = text.partition("\n")[0].removeprefix("// ")
    defaults = {key: json.loads(value) for key, value in _DEFAULT.findall(text)}
    return NamedQuery(name, summary, defaults, text)


def literal(value: Any) -> str:
    """A value as Cypher writes it."""
    # Cypher expands \u escapes before it reads a string, so "\\u0022" would end in a bare quote.
    return json.dumps(value, ensure_ascii=False).replace("\\\\u", "\\\\\\u0075")
