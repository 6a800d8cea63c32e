"""Fitting an agent: put it in someone's place, and see how likely it makes what they did."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from febook.core.agent import Agent
from febook.core.fitting.choosers import Chooser, Query
from febook.core.fitting.groups import fitted, refuse_unread
from febook.core.fitting.parameters import Between, Parameters
from febook.core.fitting.scripts import Script, scripts, where_seen
from febook.core.models.model import Model
from febook.core.probability.checks import Array
from febook.core.replay import MomentError, replay

#: About how many numbers of script and of tables one replay may hold.
MOST_AT_ONCE = 4_000_000


def agent_log_likelihood(agent: Agent, runs: Any) -> float:
    """Return Σ ln p(action | everything before it) for an agent that sees and does as the runs say.

    A run is an agent's record, one person's table from :func:`read_choices`, or
    ``{"observations": [...], "actions": [...]}`` with an observation before each action. Each
    starts from the model as it is given. Within one, the agent learns from trial to trial.

    >>> from febook.worlds import tmaze
    >>> run = {"observations": [{"sight": "centre"}], "actions": ["cue"]}
    >>> round(agent_log_likelihood(Agent(tmaze.model(), precision=0), run), 6)
    -1.386294
    """
    refuse_unread(runs)
    (script,), starts = scripts([runs], _checked("agent is", agent).model)
    return float(_replayed([agent], [script], starts)[0].take(script.cells).sum())


def fit_agent(make: Callable[..., Agent], runs: Any, **parameters: ArrayLike | Between) -> Any:
    """Find the setting at which the agent that ``make`` returns makes the runs' actions likeliest.

    Each parameter is a list of values to try, or a :class:`Between`. The result is a :class:`Fit`,
    or a :class:`GroupFit` for a dict of people's runs. Here the choices are those of a simulated
    agent whose precision is 2.

    >>> from febook.worlds import tmaze
    >>> def mouse(precision):
    ...     return Agent(tmaze.model(), precision=precision)
    >>> runs = [mouse(2).run(steps=2, seed=seed) for seed in range(200)]
    >>> fit_agent(mouse, runs, precision=[0.5, 1, 2, 4, 8]).best
    {'precision': 2.0}
    """
    refuse_unread(runs)
    group = isinstance(runs, Mapping) and not {"observations", "actions"} & set(runs)
    return fitted(Understudy(make, runs if group else {None: runs}), Parameters(parameters))


class Understudy(Chooser):
    """An agent for each setting. All that are asked about live through their scripts together."""

    batch = 8192

    def __init__(self, model: Callable[..., Any], people: Mapping[Any, Any]) -> None:
        super().__init__(model, people)
        self._people = list(people.values())
        self._names: object = None

    def logs(self, queries: Sequence[Query]) -> list[Array]:
        distinct = {tuple(query[0].values()): query for query in queries}
        made = {values: self._made(query) for values, query in distinct.items()}
        agents = [made[tuple(setting.values())] for setting, _ in queries]
        if self._names is None:
            self._prepare(agents[0].model)
        if any(_names(agent.model) != self._names for agent in made.values()):
            raise ValueError("make must give every agent the same actions, senses and outcomes")
        return [
            logs
            for cut in range(0, len(queries), self._most)
            for logs in self._logs(agents[cut : cut + self._most], queries[cut : cut + self._most])
        ]

    def _prepare(self, model: Model) -> None:
        self._scripts, self._starts = scripts(self._people, model)
        self._names, self.cells = _names(model), dict(enumerate(s.cells for s in self._scripts))
        row = sum(part.table.size for part in (*model.senses, *model.factors))
        row += len(self._starts) * (len(model.senses) + len(model.actions))
        self._most = max(MOST_AT_ONCE // (row * max(len(s.taken) for s in self._scripts)), 1)

    def _made(self, query: Query) -> Agent:
        try:
            agent = self.model(**query[0])
        except ValueError as error:
            raise self.blame("make", query, error) from error
        return _checked("make returned", agent)

    def _logs(self, agents: Sequence[Agent], queries: Sequence[Query]) -> list[Array]:
        try:
            return _replayed(agents, [self._scripts[person] for _, person in queries], self._starts)
        except ValueError as error:
            if len(queries) == 1:
                raise self.blame("make", queries[0], self._placed(error, queries[0][1])) from error
        # Halving finds the setting at fault, or else a batch that is small enough.
        half = len(queries) // 2
        return self._logs(agents[:half], queries[:half]) + self._logs(agents[half:], queries[half:])

    def _placed(self, error: ValueError, person: int) -> ValueError:
        """Return an error about a moment as one about its rows in the person's table."""
        if not isinstance(error, MomentError):
            return error
        place = where_seen(self._people[person], self._starts, error.moment)
        return ValueError(f"{place}: {error.cause}") if place else error


def _replayed(agents: Sequence[Agent], own: Sequence[Script], starts: Any) -> list[Array]:
    """Return ln chance as ``[situation, action]``, for each agent with its own script."""
    sizes = [len(script.taken) for script in own]
    logs = replay(
        [agent for agent, size in zip(agents, sizes, strict=True) for _ in range(size)],
        np.concatenate([script.observed for script in own]),
        np.concatenate([script.taken for script in own]),
        starts,
    )
    firsts = np.cumsum([0, *sizes])
    return [logs[first + s.rows, s.moments] for first, s in zip(firsts, own, strict=False)]


def _names(model: Model) -> object:
    return model.actions, [sense.axis for sense in model.senses]


def _checked(source: str, agent: object) -> Agent:
    if not isinstance(agent, Agent):
        raise ValueError(f"{source} a {type(agent).__name__}; make an Agent with Agent(model)")
    return agent
