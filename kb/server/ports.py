"""Loopback ports for the server."""

import socket
from typing import NamedTuple

HOST = "127.0.0.1"


class Ports(NamedTuple):
    bolt: int
    http: int


ANY = Ports(0, 0)


def free_ports(preferred: Ports = ANY) -> Ports:
    """The preferred ports if both are free, and otherwise two that the system picks."""
    try:
        return _probe(preferred)
    except OSError:
        return _probe(ANY)


def _probe(ports: Ports) -> Ports:
    with (
        socket.create_server((HOST, ports.bolt)) as bolt,
        socket.create_server((HOST, ports.http)) as http,
    ):
        return Ports(bolt.getsockname()[1], http.getsockname()[1])
