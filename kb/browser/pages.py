"""What we add to Neo4j Browser, and the address that opens it on a query."""

import hashlib
import re
import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from kb.browser.guide import FOLDER, guide
from kb.files import replacing
from kb_cypher import Address

LAYOUT = '<link rel="stylesheet" href="layout.css"><script type="module" src="layout.js"></script>'


def content_policy(connect: str) -> str:
    """The policy under which Browser reaches its own pages and `connect`, and reports nowhere."""
    return (
        "default-src 'self'; script-src 'self'; img-src 'self' data:; "
        "style-src 'self' 'unsafe-inline'; font-src 'self'; base-uri 'none'; object-src 'none'; "
        f"frame-ancestors 'none'; connect-src 'self' {connect}"
    )


def styled_jar(browser: Path) -> Path:
    """A copy of Browser's jar with our pages in it. A second jar beside it would break Browser."""
    names = ("kb.grass", "start.html", "start.js", "layout.css", "layout.js", "untangle.js")
    pages = {name: (FOLDER / name).read_text("utf-8") for name in names} | {"guide.html": guide()}
    digest = hashlib.sha256(repr(pages).encode()).hexdigest()[:8]
    styled = browser.with_name(f"browser-{digest}.jar")
    if not zipfile.is_zipfile(styled):
        with replacing(styled) as scratch:
            shutil.copyfile(browser, scratch)
            with zipfile.ZipFile(scratch, "a") as jar:
                index = jar.read("browser/index.html").decode()
                pages["kb.html"] = index.replace("</head>", f"{LAYOUT}</head>")
                for name, text in pages.items():
                    jar.writestr(f"browser/{name}", text)
    return styled


def link(page: str, address: Address, query: str | None) -> str:
    """The page's address with the server, the user and a query filled in, but no password."""
    server = urlsplit(address.uri)
    arguments = {
        "dbms": f"{server.scheme}://{address.username}@{server.netloc}",
        "db": address.database,
    }
    if query:
        # Browser decodes the address before it splits it, so these go as Cypher's own escapes.
        escaped = re.sub("[&#]", lambda sign: f"\\u{ord(sign[0]):04x}", query)
        arguments |= {"cmd": "edit", "arg": escaped}
    return f"{page}?{urlencode(arguments, quote_via=quote)}"
