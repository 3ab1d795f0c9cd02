"""A cached property that holds no lock."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached_property(Generic[T]):
    """As Python 3.12's. That of 3.11 computes under a lock, which a forked child never gets."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        return instance.__dict__.setdefault(self.compute.__name__, self.value(instance))

    def value(self, instance: Any) -> T:
        return self.compute(instance)
