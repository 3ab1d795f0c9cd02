"""Renewing locks and connections in the child of an `os.fork`."""

import ctypes
import os
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")

_renewals: WeakKeyDictionary[Any, Callable[[Any], None]] = WeakKeyDictionary()


def after_fork(owner: T, renew: Callable[[T], None]) -> None:
    """Call `renew(owner)` in the child of every fork, for as long as `owner` lives."""
    _renewals[owner] = renew


def leak(inherited: object) -> None:
    """Keep an object from being finalised, even at exit, when a global would let go of it."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(inherited))


def _renew_all() -> None:
    for owner, renew in list(_renewals.items()):
        renew(owner)


if hasattr(os, "register_at_fork"):  # Windows has no fork
    os.register_at_fork(after_in_child=_renew_all)
