"""From choices back to a model: try every setting of its parameters, and score each."""

import itertools
import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from febook.core.fitting.choices import chosen_cells, tally
from febook.core.fitting.choosers import Chooser
from febook.core.fitting.fit import IMPOSSIBLE, PLAUSIBLE, Fit
from febook.core.fitting.overlap import effect
from febook.core.fitting.parameters import MAX_SETTINGS, Parameters, Setting
from febook.core.probability import checks
from febook.core.probability.checks import Array
from febook.core.probability.logs import from_logs, log_sum
from febook.core.progress import counted

#: The most chances that a fit may hold for one person's settings, and for a whole group's.
MAX_CHANCES, MAX_GROUP_CHANCES = 20_000_000, 100_000_000
#: Settings whose scores differ by less than this fraction are tied.
TIE = 1e-12


class ChoiceFit(Fit):
    """A :class:`Fit` that has scored every setting on a grid. Of several best, it has the first."""

    _limit = "the last value tried"

    def __init__(
        self,
        parameters: Parameters,
        chooser: Chooser | None,
        person: int,
        cells: NDArray[np.intp],
        logs: Array,
    ) -> None:
        super().__init__(parameters, chooser, person, cells)
        #: The values tried for each parameter.
        self.grids, self._logs = parameters.grids, logs
        times = tally(cells, math.prod(logs.shape[-2:])).reshape(logs.shape[-2:])
        #: The log likelihood of every setting, with one axis for each parameter, in order.
        self.surface: Array = logs[..., times > 0] @ times[times > 0]
        self._prior = parameters.grid_log_prior
        self._scores = self.surface + self._prior
        top = self._scores.max()
        if top == -np.inf:
            raise ValueError(IMPOSSIBLE)
        #: How many nats each setting falls short of the best, with any prior counted in.
        self.shortfall: Array = top - self._scores
        self._peaks = np.argwhere(self.shortfall <= abs(top) * TIE)
        self.best = self._setting(self._peaks[0])
        self.log_likelihood = float(self.surface[tuple(self._peaks[0])])

    @property
    def ties(self) -> list[Setting]:
        """Every setting that does as well as the best, the best included."""
        return [self._setting(peak) for peak in self._peaks]

    @property
    def belief(self) -> Array:
        """The probability of each setting after the run. With no prior, all started level."""
        return from_logs(self._scores.ravel()).reshape(self.surface.shape)

    @property
    def log_evidence(self) -> float:
        return float(log_sum(self._scores.ravel()) - log_sum(self._prior.ravel()))

    @property
    def plausible(self) -> NDArray[np.bool_]:
        """Which settings come within about two nats of the best."""
        return self.shortfall <= PLAUSIBLE

    @property
    def ranges(self) -> dict[str, tuple[float, float]]:
        places = np.argwhere(self.plausible)
        lows, highs = self._setting(places.min(axis=0)), self._setting(places.max(axis=0))
        return {name: (lows[name], highs[name]) for name in self.grids}

    def profile(self, name: str) -> tuple[Array, Array]:
        values = np.array(self.grids[name], dtype=np.float64)
        first = np.moveaxis(self.shortfall, list(self.grids).index(name), 0)
        return values, first.reshape(len(values), -1).min(axis=1)

    def first(self, choices: int) -> "ChoiceFit":
        """Return the fit to only the first so many choices. The grid is not run again."""
        return self._of(self._cells[: checks.count("choices", choices, 1, len(self._cells))])

    def refit(self, choices: ArrayLike, situations: ArrayLike | None = None) -> "ChoiceFit":
        """Return the fit to other choices in the same situations. The grid is not run again."""
        return self._of(chosen_cells(self._logs.shape[-2:], choices, situations))

    def _of(self, cells: NDArray[np.intp]) -> "ChoiceFit":
        return ChoiceFit(self.parameters, self._chooser, self._person, cells, self._logs)

    def _doubts(self) -> list[str]:
        return [f"{len(self._peaks)} settings tie for best."] * (len(self._peaks) > 1)

    def _logs_at_best(self) -> Array:
        return np.asarray(self._logs[tuple(self._peaks[0])])

    def _across_grid(self, name: str, here: Array, visits: Array) -> Array:
        return effect(self._logs, tuple(self._peaks[0]), list(self.grids).index(name), visits)

    def _setting(self, place: NDArray[np.intp]) -> Setting:
        return {name: grid[i] for (name, grid), i in zip(self.grids.items(), place, strict=True)}


def every_setting(parameters: Parameters, most: int) -> list[Setting]:
    """Return every combination of the values on the grids."""
    grids = parameters.grids
    checks.count("the number of settings", math.prod(map(len, grids.values())), 1, most)
    return [dict(zip(grids, each, strict=True)) for each in itertools.product(*grids.values())]


def fit_by_grid(chooser: Chooser, parameters: Parameters) -> list[ChoiceFit]:
    """Return each person's fit."""
    settings, people = every_setting(parameters, MAX_SETTINGS), range(len(chooser.names))
    firsts = chooser.logs([(settings[0], person) for person in people])
    sizes = [first.size for first in firsts]
    for size, most in ((max(sizes), MAX_CHANCES), (sum(sizes), MAX_GROUP_CHANCES)):
        if len(settings) * size > most:
            raise ValueError(
                f"{len(settings):,} settings of {size:,} chances each pass the limit of {most:,}; "
                "try fewer values, or group the choices into situations"
            )
    logs = [np.empty((len(settings), *first.shape)) for first in firsts]
    for person in people:
        logs[person][0] = firsts[person]
    batch = max(chooser.batch // len(people), 1)
    for place in counted(range(1, len(settings)), len(settings), "trying settings"):
        if (place - 1) % batch == 0:
            some = settings[place : place + batch]
            tables = iter(chooser.logs(list(itertools.product(some, people))))
        for person in people:
            logs[person][place] = next(tables)
    shape = tuple(map(len, parameters.grids.values()))
    return [
        ChoiceFit(parameters, chooser, n, chooser.cells[n], each.reshape(shape + each.shape[1:]))
        for n, each in enumerate(logs)
    ]
