"""`pytest -p tests.routed` reaches the tests' server over neo4j://, as a cluster is reached."""

import dataclasses

from kb.server import Server


def pytest_configure():
    start = Server.start

    def start_routed(*args, **kwargs):
        address = start(*args, **kwargs)
        return dataclasses.replace(address, uri=address.uri.replace("bolt://", "neo4j://"))

    Server.start = start_routed
