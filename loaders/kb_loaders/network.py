"""What every download shares: further attempts, and a failure told by its real cause."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import requests
from urllib3.exceptions import HTTPError

T = TypeVar("T")
Progress = Callable[[str, int, int | None], None]  # a task, the units done, and those in all

PAUSES = (0.5, 1, 2)  # seconds between attempts


class Unavailable(Exception):
    """A download failed. The message is its cause, to stand within a sentence."""


class WrongChecksum(requests.RequestException):
    def __init__(self) -> None:
        super().__init__("what came has the wrong checksum, so a proxy may have changed it")


def with_retries(download: Callable[[], T]) -> T:
    for pause in PAUSES:
        with suppress(requests.RequestException):
            return download()
        time.sleep(pause)
    with raising_unavailable():
        return download()


@contextmanager
def raising_unavailable() -> Iterator[None]:
    """Raise the errors of `requests` as `Unavailable`."""
    try:
        yield
    except requests.RequestException as error:
        raise Unavailable(_cause(error)) from error


def _cause(error: requests.RequestException) -> str:
    if error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    root: BaseException = error  # the system's own error, under those of requests and urllib3
    while isinstance(inner := root.__cause__ or root.__context__, OSError | HTTPError):
        root = inner
    said = getattr(root, "strerror", None) or str(root)
    if isinstance(error, requests.exceptions.SSLError):
        return f"{said}; REQUESTS_CA_BUNDLE can name a proxy's certificate"
    is_proxy = isinstance(error, requests.exceptions.ProxyError)
    return f"the proxy failed: {said}" if is_proxy else said
