"""A picture's query as Browser's users get it: what to change is on its first line.

`kb query` reads words in Python. In Browser there is only Cypher, so the query itself must take
any letter case or inflected form, and say why it has no rows.
"""

import re
import textwrap
from string import Template
from typing import Any

from kb_cypher import library
from kb_cypher.named import literal, named_queries

_BY_NAME = re.compile(r"\((\w+)(:\w+) \{name: \$\w+\}\)")


def editable(name: str, **given: Any) -> str:
    """A `draw-` query with these values, or its defaults. A word may be a list of ids."""
    query = named_queries()[name]
    values = query.defaults | given
    subject = "word" if "word" in values else "synset"
    typed = f"the_{subject}"  # a name that the query does not use
    settings = {typed: values.pop(subject)}
    settings |= sorted(values.items(), key=lambda item: not isinstance(item[1], int))

    look_up = Template(_code(library.text(f"browse/find-{subject}"))).substitute(typed=typed)
    body = _BY_NAME.sub(r"(\1\2 WHERE \1.id IN ids)", _code(query.text)).replace("$", "")
    lines = [
        "WITH " + ", ".join(f"{literal(value)} AS {key}" for key, value in settings.items()),
        f"WITH *, {look_up} AS ids",
        f"OPTIONAL CALL (*) {{\n{textwrap.indent(body, '  ')}\n}}",
        f"RETURN coalesce(path, CASE ids WHEN [] THEN 'There is no such {subject}: ' + {typed}",
        "  ELSE 'Nothing was found.' END) AS path",
    ]
    return "\n".join(lines)


def _code(text: str) -> str:
    return library.COMMENT.sub("", text).strip()
