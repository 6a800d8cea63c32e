"""Start the work that a page will ask for all at once, so that it runs beside the page's cells.

That spares the build too: after each fork, it must fault in again all the memory that it touches.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from febook.ext import PARALLEL
from febook.ext.build import compat
from febook.ext.execution.processes import Job

T = TypeVar("T")

#: The jobs of the page being read, by their functions and arguments.
_started: dict[Hashable, Job[Any]] = {}


def start(function: Callable[..., object], *args: Hashable) -> None:
    """Begin ``function(*args)`` in a process of its own, which ends when the page is read."""
    if (function, args) not in _started:
        _started[function, args] = Job(function, *args)


def finish(env: BuildEnvironment, function: Callable[..., T], *args: Hashable) -> T:
    """Return ``function(*args)``, from the process that was started on it or else a new one."""
    start(function, *args)
    job: Job[T] = _started.pop((function, args))
    return job.result(env)


def _read_and_stop(docname: str, read: Callable[[], None]) -> None:
    try:
        read()
    finally:
        while _started:
            _started.popitem()[1].stop()


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", lambda app: compat.around_reading(app.builder, _read_and_stop))
    return PARALLEL
