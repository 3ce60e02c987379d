"""pytest's decorator for hooks, which has no types before pytest 8."""

from collections.abc import Callable
from typing import Any, TypeVar

import pytest

Hook = TypeVar("Hook", bound=Callable[..., Any])


def hook(**options: Any) -> Callable[[Hook], Hook]:
    decorator: Callable[[Hook], Hook] = pytest.hookimpl(**options)
    return decorator
