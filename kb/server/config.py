"""The files that Neo4j reads as it starts: its settings and its first password."""

import hashlib
import secrets
from pathlib import Path

import psutil

from kb.browser.pages import content_policy
from kb.server.jars import Distribution
from kb.server.ports import HOST, Ports

USERNAME = "neo4j"
HASH_ROUNDS = 1024
THIS_MACHINE = "ws://localhost:* ws://127.0.0.1:* http://localhost:*"


def settings(distribution: Distribution, ports: Ports) -> dict[str, str]:
    values = {
        "server.default_listen_address": HOST,
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        # Without these, clients are sent on to port 7687, which may be another server.
        "server.bolt.advertised_address": f"localhost:{ports.bolt}",
        "server.http.advertised_address": f"localhost:{ports.http}",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "dbms.security.http_static_content_security_policy_header": content_policy(THIS_MACHINE),
        # LOAD CSV could otherwise read any file of the user's, even in a read-only query.
        "server.directories.import": "import",
        # An upper limit: the cache takes memory only as the store is read.
        "server.memory.pagecache.size": str(psutil.virtual_memory().total // 4),
        # An unbounded path query then fails alone, and the server lives.
        "db.memory.transaction.max": "512m",
        # The defaults keep 515 MB of transaction logs beside a 78 MB store.
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.rotation.size": "16M",
        "db.checkpoint": "volume",
        "db.checkpoint.interval.volume": "128M",
    }
    if distribution.is_version_5:
        # Otherwise every stop idles for ten seconds.
        values["internal.dbms.bolt.netty_server_shutdown_quiet_period"] = "0"
    else:
        values["db.query.default_language"] = "CYPHER_25"  # as in its makers' own packages
        values["dbms.fleet_manager.enabled"] = "false"
        values["server.fleet_discovery.enabled"] = "false"
    return values


def write_settings(folder: Path, values: dict[str, str]) -> None:
    for name in ("conf", "import", "web"):
        (folder / name).mkdir(exist_ok=True)
    lines = [f"{key}={value}\n" for key, value in values.items()]
    text = "# kb writes this file at every start.\n" + "".join(lines)
    (folder / "conf" / "neo4j.conf").write_text(text, encoding="utf-8")


def write_initial_password(folder: Path, password: str) -> None:
    """Write the salted hash that a new server takes its password from.

    `neo4j-admin dbms set-initial-password` writes the same file, but takes the password as an
    argument, where every user of the machine can read it.
    """
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    file = folder / "data" / "dbms" / "auth.ini"
    file.parent.mkdir(parents=True, exist_ok=True)
    credential = f"SHA-256,{digest.hex().upper()},{salt.hex().upper()},{HASH_ROUNDS}"
    file.write_text(f"{USERNAME}:{credential}:\n", encoding="ascii", newline="\n")
