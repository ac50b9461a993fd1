"""A function's source, as it is installed."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any, NamedTuple


class Listed(NamedTuple):
    function: Callable[..., Any]
    lead_in: str

    @property
    def name(self) -> str:
        return self.function.__qualname__

    @property
    def file(self) -> str:
        """Its place within the package, which tells nothing of the server."""
        return self.function.__module__.replace(".", "/") + ".py"

    @property
    def source(self) -> str:
        return textwrap.dedent(inspect.getsource(self.function))


Listing = list[Listed]
