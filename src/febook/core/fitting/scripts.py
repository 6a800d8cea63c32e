"""What people saw and did, as the indices that an agent's model has for those things."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from febook.core.fitting.reading import Choices, by_name, key
from febook.core.inference.learning import histories
from febook.core.models.model import Model
from febook.core.models.names import Axis, listed
from febook.core.record import Record

#: Each sense's outcome, and the action that followed. −1 stands for none.
Moment: TypeAlias = tuple[tuple[int, ...], int]
#: Trials, each a row of moments. Beliefs start afresh in each trial, and counts carry on.
Life: TypeAlias = tuple[tuple[Moment, ...], ...]


class Script(NamedTuple):
    """One person's distinct lives, laid out for replay, and where their choices lie in them."""

    observed: NDArray[np.intp]
    taken: NDArray[np.intp]
    #: The row and the moment of each distinct situation.
    rows: NDArray[np.intp]
    moments: NDArray[np.intp]
    #: Each choice's place in a table ``[situation, action]``.
    cells: NDArray[np.intp]


def scripts(people: Sequence[Any], model: Model) -> tuple[list[Script], NDArray[np.bool_]]:
    """Return a script for each person, all of one length, and the moments that begin a trial."""
    lives = [_lives(person, model) for person in people]
    widths: dict[int, int] = {}
    for life in {life for own in lives for life in own}:
        for number, trial in enumerate(life):
            widths[number] = max(widths.get(number, 1), len(trial))
    edges = np.cumsum([0, *widths.values()])
    starts = np.isin(np.arange(edges[-1]), edges)
    return [_script(own, edges.tolist(), model) for own in lives], starts


def where_seen(runs: Any, starts: NDArray[np.bool_], moment: int) -> str:
    """Say where in a person's table is what they saw at a moment of their script, if it is one."""
    if not isinstance(runs, Choices):
        return ""
    edges = np.flatnonzero(starts[: moment + 1])
    rows, step = _trials(runs)[len(edges) - 1], moment - edges[-1]
    shown = [at for at, seen in ((step - 1, runs.outcomes), (step, runs.cues)) if seen is not None]
    return " and ".join(runs.places[rows[at]] for at in shown if 0 <= at < len(rows))


def _script(lives: list[Life], edges: list[int], model: Model) -> Script:
    rows = {life: row for row, life in enumerate(dict.fromkeys(lives))}
    observed = np.full((len(rows), edges[-1], len(model.senses)), -1)
    taken = np.full(observed.shape[:2], -1)
    # A situation is all that has been met so far, so lives that begin alike share some.
    situations: dict[object, int] = {}
    where: list[tuple[int, int]] = []
    cells = []
    for life in lives:
        past: object = None
        for edge, trial in zip(edges, life, strict=False):
            for moment, (seen, action) in enumerate(trial, start=edge):
                observed[rows[life], moment], taken[rows[life], moment] = seen, action
                past = past, moment, seen
                if action >= 0:
                    situation = situations.setdefault(past, len(situations))
                    where += [(rows[life], moment)] * (situation == len(where))
                    cells.append(situation * len(model.actions) + action)
                    past = situation, action
    if not cells:
        raise ValueError("the runs hold no action, so there is no choice to explain")
    row_of, moment_of = np.transpose(where)
    return Script(observed, taken, row_of, moment_of, np.array(cells))


def _lives(runs: Any, model: Model) -> list[Life]:
    """Return one life for each run. Nothing is learnt from one life to the next."""
    several = isinstance(runs, Iterable) and not isinstance(runs, Record | Mapping)
    each = list(runs) if several else [runs]
    if not each:
        raise ValueError("runs is empty")
    return [
        _of_table(run, model)
        if isinstance(run, Choices)
        else tuple(_trial(number, *history, model) for history in histories([run]))
        for number, run in enumerate(each)
    ]


def _trial(number: int, seen: list[Any], actions: list[Any], model: Model) -> tuple[Moment, ...]:
    if len(seen) - len(actions) not in (0, 1):
        raise ValueError(
            f"run {number} has {len(seen)} observations and {len(actions)} actions; "
            "give one observation before each action (None if nothing was seen)"
        )
    taken = [*map(model.action_index, actions), -1]
    return tuple(zip((tuple(model.outcome_indices(each)) for each in seen), taken, strict=False))


def _of_table(table: Choices, model: Model) -> Life:
    """Return a table's trials. A choice is made on seeing its cue and the last one's outcome."""
    outcomes, cues = (_shown(table, columns, model) for columns in (table.outcomes, table.cues))
    if ((outcomes >= 0).any(axis=0) & (cues >= 0).any(axis=0)).any():
        raise ValueError("a cue and an outcome are seen together, so each needs a sense of its own")
    actions, trials = _actions(table, model), []
    for rows in _trials(table):
        nothing = np.full((1, len(model.senses)), -1)
        seen = np.maximum(np.vstack([nothing, outcomes[rows]]), np.vstack([cues[rows], nothing]))
        taken = [*(actions[row] for row in rows), -1]
        trials.append(tuple(zip(map(tuple, seen.tolist()), taken, strict=True)))
    return tuple(trials)


def _trials(table: Choices) -> list[NDArray[np.intp]]:
    return np.split(np.arange(len(table)), np.flatnonzero(table.starts)[1:])


def _shown(table: Choices, columns: Any, model: Model) -> NDArray[np.intp]:
    """Return the index of each sense's outcome, as ``[choice, sense]``."""
    names = tuple(sense.axis.name for sense in model.senses)
    if isinstance(columns, np.ndarray) and len(names) > 1:
        raise ValueError(
            f"the model's senses are {listed(names)}; say which one each column is for, as in "
            f'read_choices(..., outcome={{{names[-1]!r}: "a heading"}})'
        )
    shown = np.full((len(table), len(names)), -1)
    for name, column in by_name(columns, names[0]).items():
        sense = Axis("sense", names).index("a sense in the table", name)
        advice = "Say what the table's values mean with read_choices(..., codes=...)"
        shown[:, sense] = _matched(table, column.tolist(), model.senses[sense].axis, advice)
    return shown


def _actions(table: Choices, model: Model) -> list[int]:
    """Return each choice's action: by name where the table has the names, or else by its place."""
    named = {key(action) for action in model.actions if isinstance(action, str)}
    if table.listed and not named & set(map(key, table.options or ())):
        if len(table.options or ()) != len(model.actions):
            raise ValueError(
                f"the options are {table.options}; they must be the model's actions, or one for "
                f"each of them in order: {listed(model.actions)}"
            )
        return table.choices
    advice = "List the table's options in that order with read_choices(..., options=...)"
    if not named and table.options is None:
        return table.choices
    return _matched(table, table.chosen, Axis("action", model.actions), advice)


def _matched(table: Choices, values: Sequence[Any], axis: Axis, advice: str) -> list[int]:
    exact = {label: place for place, label in enumerate(axis.labels)}
    loose = {key(label): place for label, place in exact.items()}
    places = []
    for where, value in zip(table.places, values, strict=True):
        if value is None or value != value:
            places.append(-1)
        elif (place := exact.get(value, loose.get(key(value)))) is not None:
            places.append(place)
        else:
            raise ValueError(
                f"{where}: the {axis.name} is {key(value)!r}, and the model has "
                f"{listed(axis.labels)}. {advice}"
            )
    return places
