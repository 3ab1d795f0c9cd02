"""The guide in Browser's side panel: guide.html, with its legend and its queries filled in."""

import html
import re
import textwrap
from pathlib import Path

from kb.browser.editable import editable
from kb_cypher.named import named_queries

FOLDER = Path(__file__).parent
WHOLE = "font-size: 11px; line-height: 1.45"  # so that a line of 62 characters fits the panel
FIRST_LINES = f"{WHOLE}; max-height: 5.2em; overflow: auto"
LEGEND = {  # by the selectors of kb.grass
    "node.Word": "Word",
    "node.Synset": "Synset",
    "node.NewSense": "NewSense (model-written if its source is modern)",
    "node.Cluster": "Cluster",
    "node.Word.offensive": "offensive",
    "relationship.IN_SYNSET": "member",
    "relationship.HYPERNYM": "is a kind of",
    "relationship.PARAPHRASE": "paraphrase",
    "relationship.ATTACHED_TO": "proposed",
    "relationship.PLACED_AT": "placed",
    "relationship.REVIEWED.accept": "accepted",
    "relationship.REVIEWED.related": "related",
    "relationship.REVIEWED.reject": "rejected",
    "relationship.IN_CLUSTER": "tie of a cluster",
}


def guide() -> str:
    """The guide's HTML.

    In guide.html, `<query>` holds Cypher as it is typed, `{{legend}}` stands for the legend, and
    `{{name}}` or `{{name senses=3}}` for a picture's named query.
    """
    page = (FOLDER / "guide.html").read_text("utf-8").replace("{{legend}}", _legend())
    page = re.sub(r"{{(.+?)}}", lambda found: _picture(*found[1].split()), page)
    return re.sub(r"(?s)<query>(.+?)</query>", lambda found: _runnable(found[1], WHOLE), page)


def _picture(name: str, *settings: str) -> str:
    counts = {key: int(value) for key, value in (one.split("=") for one in settings)}
    summary = html.escape(named_queries()[name].summary)
    return f"<p>{summary}</p>{_runnable(editable(name, **counts), FIRST_LINES)}"


def _runnable(query: str, style: str) -> str:
    text = html.escape(textwrap.dedent(query).strip())
    return f'<pre class="code runnable" style="{style}">{text}</pre>'


def _legend() -> str:
    grass = (FOLDER / "kb.grass").read_text("utf-8")
    colours = dict(re.findall(r"^(\S+) \{[^}]*?^  color: (#\w+)", grass, re.MULTILINE))
    keys = (
        f'<span style="white-space: nowrap; margin-right: 1em">'
        f'<b style="color: {colours[selector]}; font-size: 1.5em; vertical-align: middle">'
        f"{'●' if selector.startswith('node') else '→'}</b> {meaning}</span>"
        for selector, meaning in LEGEND.items()
    )
    on_canvas = "line-height: 1.2; padding: 4px 8px; background: #F9FCFF; color: #2A2C34"
    return f'<p class="legend" style="{on_canvas}">{" ".join(keys)}</p>'
