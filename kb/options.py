"""Options that several methods share. Each is declared and documented once, in a dataclass."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def listing(kind: Any) -> Callable[[Function], Function]:
    """List a dataclass's fields in place of a function's last parameter, `options`.

    They then stand in its signature, and in its docstring where that says `{options}`.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        keywords = inspect.signature(kind).parameters.values()
        function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        classes = reversed(inspect.getmro(kind))
        described = "".join((inspect.getdoc(one) or "").partition("Args:")[2] for one in classes)
        function.__doc__ = (inspect.getdoc(function) or "").replace("\n    {options}", described)
        return function

    return decorate
