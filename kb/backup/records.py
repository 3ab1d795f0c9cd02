"""A node and its outgoing edges as one line of JSON.

    [7, ["Word"], {"id": "bug.n"}, [["IN_SYNSET", 8, {"rank": 1}]]]

The numbers stand for nodes within one backup. kb stores only what JSON can hold, but a user's
own query may set a date or a point, which becomes {"$neo4j": [type, ...]}.
"""

import json
from typing import Any, NamedTuple

import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from kb.errors import StateError

TAG = "$neo4j"

Properties = dict[str, Any]
Edge = tuple[str, int, Properties]


class Node(NamedTuple):
    number: int
    labels: list[str]
    properties: Properties
    edges: list[Edge]


def encode(node: Node) -> bytes:
    edges = [(kind, end, _tagged(properties)) for kind, end, properties in node.edges]
    record = [node.number, node.labels, _tagged(node.properties), edges]
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Node:
    """Raises ValueError, TypeError or KeyError unless the line is a node."""
    match json.loads(line, object_hook=_untagged if TAG.encode() in line else None):
        case [int(number), list(labels), dict(properties), list(edges)]:
            return Node(number, labels, properties, [_edge(*edge) for edge in edges])
    raise ValueError("not a node")


def _edge(kind: Any, end: Any, properties: Any) -> Edge:
    if isinstance(kind, str) and isinstance(end, int) and isinstance(properties, dict):
        return kind, end, properties
    raise ValueError("not an edge")


def _tagged(properties: Properties) -> Properties:
    return {key: _tag(value) for key, value in properties.items()}


def _tag(value: Any) -> Any:
    match value:
        case str() | int() | float():
            return value
        case list():
            return [_tag(item) for item in value]
        case DateTime():
            zone = getattr(value.tzinfo, "zone", None)
            return {TAG: ["datetime", value.iso_format(), zone]}
        case Date():
            return {TAG: ["date", value.iso_format()]}
        case Time():
            return {TAG: ["time", value.iso_format()]}
        case Duration():
            return {TAG: ["duration", *value]}
        case Point():
            return {TAG: ["wgs84" if isinstance(value, WGS84Point) else "cartesian", *value]}
        case bytes() | bytearray():
            return {TAG: ["bytes", value.hex()]}
    raise StateError(f"A backup cannot hold a property of type {type(value).__name__}.")


def _untagged(value: Properties) -> Any:
    match value.get(TAG):
        case None:
            return value
        case ["datetime", text, zone]:
            moment = DateTime.from_iso_format(text)
            return moment.astimezone(pytz.timezone(zone)) if zone else moment
        case ["date", text]:
            return Date.from_iso_format(text)
        case ["time", text]:
            return Time.from_iso_format(text)
        case ["duration", months, days, seconds, nanoseconds]:
            return Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)
        case ["wgs84", *coordinates]:
            return WGS84Point(coordinates)
        case ["cartesian", *coordinates]:
            return CartesianPoint(coordinates)
        case ["bytes", text]:
            return bytes.fromhex(text)
    raise ValueError("not a value")
