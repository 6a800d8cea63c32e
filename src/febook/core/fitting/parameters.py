"""What a fit may try for each parameter: a list of values, or anything between two bounds."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from febook.core.continuous.gaussian import Gaussian
from febook.core.probability import checks
from febook.core.probability.checks import Array
from febook.core.probability.logs import ln

#: A value for each parameter, by name.
Setting: TypeAlias = dict[str, float]
#: The most settings that one fit may try.
MAX_SETTINGS = 250_000


@dataclass(frozen=True)
class Between:
    """A parameter that may take any value from ``low`` to ``high``.

    scipy's optimiser finds it. With ``points``, that many evenly spaced values are tried
    instead, and scipy is not needed. ``prior`` is a :class:`Gaussian`, a distribution from
    ``scipy.stats``, or a function that gives a value's density.

    >>> Between(0, 1, points=5).values
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    low: float
    high: float
    _: KW_ONLY
    prior: Any = None
    points: int | None = None

    def __post_init__(self) -> None:
        for name in ("low", "high"):
            object.__setattr__(self, name, float(checks.finite(name, getattr(self, name), ndim=0)))
        if self.low >= self.high:
            raise ValueError(f"low is {self.low} and high is {self.high}; low must be the lower")
        if self.points is not None:
            checks.count("points", self.points, 2, MAX_SETTINGS)
        self.log_prior(self.at(0.5))

    @property
    def values(self) -> list[float] | None:
        """The values to try, if they are a grid."""
        if self.points is None:
            return None
        values: list[float] = np.linspace(self.low, self.high, self.points).tolist()
        return values

    def at(self, share: float) -> float:
        """Return the value that lies this share of the way from low to high."""
        return min(max(self.low * (1 - share) + self.high * share, self.low), self.high)

    def log_prior(self, value: float) -> float:
        """Return ln of the prior's density at a value, up to a constant."""
        prior = self.prior
        if prior is None:
            return 0.0
        if isinstance(prior, Gaussian):
            return -prior.surprise(value)
        name = f"the prior's density at {value:g}"
        if hasattr(prior, "logpdf"):
            return float(checks.logarithms(f"ln of {name}", prior.logpdf(value), ndim=0))
        if callable(prior):
            return float(ln(checks.not_negative(name, prior(value), ndim=0)))
        raise ValueError(
            f"prior is {prior!r:.80}; it must be a Gaussian, a distribution from scipy.stats, or "
            "a function that gives a density"
        )


class Parameters:
    """All the parameters of one fit, checked."""

    def __init__(self, given: Mapping[str, ArrayLike | Between]) -> None:
        if not given:
            raise ValueError("name a parameter and the values to try, as in precision=[1, 2, 4]")
        self.given, self.names = dict(given), tuple(given)
        self._bounded = {name: each for name, each in given.items() if isinstance(each, Between)}
        #: Those left to the optimiser, and the values to try for the others.
        self.free = {name: each for name, each in self._bounded.items() if each.points is None}
        self.grids = {name: _grid(name, given[name]) for name in given if name not in self.free}
        self.has_prior = any(each.prior is not None for each in self._bounded.values())

    def ends(self, name: str) -> tuple[float, float]:
        """Return the lowest and highest value that a parameter may take."""
        if name in self.free:
            return self.free[name].low, self.free[name].high
        return self.grids[name][0], self.grids[name][-1]

    def log_prior(self, setting: Setting) -> float:
        """Return ln of the prior's density at a setting, up to a constant."""
        return sum(each.log_prior(setting[name]) for name, each in self._bounded.items())

    @cached_property
    def grid_log_prior(self) -> Array:
        """The same for every setting of the grids, with an axis for each."""
        logs = np.zeros(())
        for name, grid in self.grids.items():
            each = self._bounded.get(name)
            logs = np.add.outer(logs, [each.log_prior(value) if each else 0.0 for value in grid])
        return logs

    def __getstate__(self) -> dict[str, Any]:
        """Keep the priors' values on the grids, and leave out the priors, which may be lambdas."""
        bare = {name: replace(each, prior=None) for name, each in self._bounded.items()}
        kept = vars(Parameters(self.given | bare))
        return kept | {"has_prior": self.has_prior, "grid_log_prior": self.grid_log_prior}


def _grid(name: str, grid: Any) -> list[float]:
    """Return the values to try. Whole numbers stay whole, so that a horizon can be fitted."""
    grid = grid.values if isinstance(grid, Between) else grid
    if np.size(grid) == 1:
        raise ValueError(f"{name} has one value to try; give more, or set it inside your function")
    array = checks.finite(name, grid, ndim=1)
    rising = np.diff(array, prepend=-np.inf) > 0
    checks.require(name, array, rising, "each value to try must be above the one before")
    values: list[float] = np.asarray(grid).tolist()
    return values
