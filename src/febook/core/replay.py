"""Put agents in someone's place: show them what was seen, and make them do what was done."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from febook.core.batch import AgentState, Batch, alike, form
from febook.core.models.arrays import Seen, stacked
from febook.core.models.beliefs import Beliefs
from febook.core.models.pieces import ImpossibleError, Piece, Places
from febook.core.planning.planner import Situation
from febook.core.probability.checks import Array

if TYPE_CHECKING:
    from febook.core.agent import Agent

#: How many numbers the moments that share one decision may work on.
POOL = 2**17


class MomentError(ValueError):
    """What went wrong at one moment of a script."""

    def __init__(self, moment: int, cause: str) -> None:
        super().__init__(moment, cause)
        self.moment, self.cause = moment, cause

    def __str__(self) -> str:
        return f"at moment {self.moment}, {self.cause}"


def replay(
    agents: "Sequence[Agent]",
    observed: Places,
    taken: Places,
    starts: NDArray[np.bool_] | None = None,
) -> Array:
    """Return ln p(action) as ``[row, moment, action]``, with an agent for each row, or one for all.

    ``observed`` is ``[row, moment, sense]``, with −1 for what was not observed. ``taken`` is
    ``[row, moment]``: the action after that observation, or −1 from the end of a row's trial.
    Either may have one row for all. ``starts`` marks the moments at which a new trial begins.
    Where no row acts, the result is NaN.
    """
    rows, moments = max(len(agents), len(observed), len(taken)), observed.shape[1]
    starts = np.arange(moments) == 0 if starts is None else starts
    logs = np.full((rows, moments, len(agents[0].model.actions)), np.nan)
    for places in alike(agents, form):
        mine = slice(None) if len(places) == len(agents) else places
        script = (each if len(each) == 1 else each[mine] for each in (observed, taken))
        batch = Batch([agents[place] for place in places])
        for moment, chances in _decided(batch, *script, starts=starts):
            logs[mine, moment] = chances
    return logs


def followed(
    batch: Batch, observed: Places, taken: Places, *, starts: NDArray[np.bool_]
) -> Iterator[AgentState]:
    """Yield the state of a batch at each moment of a script like that of :func:`replay`.

    A state holds a choice only if later moments depend on it.
    """
    state, before, last = batch.start(), None, batch.planner.last_step
    matters = batch.habit_counts is not None or batch.planner.needs_history
    for moment, acts in enumerate(map(bool, taken.max(axis=0) >= 0)):
        if moment and starts[moment]:
            state, before = batch.start(after=state), None
        try:
            state = batch.step(
                state, before, by_sense(observed[:, moment]), decide=acts and matters
            )
        except ValueError as error:
            about = "the observation " * isinstance(error, ImpossibleError)
            raise MomentError(moment, f"{about}{error}") from None
        if acts and last is not None and state.step >= last:
            raise ValueError(f"at moment {moment} there is an action past a trial's {last} steps")
        before = taken[:, moment]
        yield state


def _decided(
    batch: Batch, observed: Places, taken: Places, *, starts: NDArray[np.bool_]
) -> Iterator[tuple[int, Array]]:
    """Yield each moment at which some row acts, with ln p(action), in any order.

    The actions are given, so moments need not wait for one another: small ones share a decision.
    """
    rows = max(batch.size, len(observed), len(taken))
    acts, waiting = taken.max(axis=0) >= 0, defaultdict[Hashable, dict[int, AgentState]](dict)
    room = POOL // (rows * _numbers(batch)) if not batch.planner.sophisticated else 0
    for moment, state in enumerate(followed(batch, observed, taken, starts=starts)):
        if state.choice is not None:
            yield moment, state.choice.log_chances
        elif acts[moment]:
            key = batch.planner.last_step and state.step, tuple(sorted(state.beliefs.groups))
            waiting[key][moment] = state
            if len(waiting[key]) >= room:
                yield from _together(batch, waiting.pop(key), rows)
    for states in waiting.values():
        yield from _together(batch, states, rows)


def _numbers(batch: Batch) -> int:
    """Return roughly how many numbers one row's decision works on."""
    arrays, planner = batch.arrays, batch.planner
    tables = sum(t[0].size for t in (*arrays.likelihoods, *arrays.transitions) if t is not None)
    every: int = arrays.layout.actions**planner.horizon
    policies = every if planner.listed is None else planner.listed.size
    return tables + policies * math.prod(arrays.layout.sizes)


def _together(
    batch: Batch, states: dict[int, AgentState], rows: int
) -> Iterable[tuple[int, Array]]:
    """Decide for several moments, as one batch in which each has ``rows`` rows."""

    def joined(tables: Sequence[Any]) -> Any:
        first = tables[0]
        if first is None or (len(first) == 1 and all(table is first for table in tables)):
            return first
        return np.concatenate([t if len(t) == rows else t.repeat(rows, axis=0) for t in tables])

    first, *others = each = list(states.values())
    if not others:
        return [(next(iter(states)), batch.decide(first).log_chances)]
    groups = zip(*(sorted(s.beliefs.pieces, key=lambda p: p.over) for s in each), strict=True)
    situation = Situation(
        arrays=stacked([state.arrays for state in each], joined),
        beliefs=Beliefs.of(Piece(g[0].over, joined([p.weights for p in g])) for g in groups),
        step=first.step,
        precision=joined([batch.precision] * len(each)),
        habits=joined([batch.habits] * len(each)),
    )
    logs = batch.planner.decide(situation).log_chances
    whole = np.broadcast_to(logs, (len(each) * rows, logs.shape[1]))
    return zip(states, whole.reshape(len(each), rows, -1), strict=True)


def by_sense(outcomes: Places) -> Seen:
    """Return ``[row, sense]`` as an observation, without the senses that no row observed."""
    return tuple([column if column[column.argmax()] >= 0 else None for column in outcomes.T])
