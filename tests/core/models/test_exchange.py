"""Models that come as pymdp's lists or as labelled tables, against the same stated by hand."""

import gymnasium
import numpy as np
import pandas as pd
import pytest
from acting_oracle import close, columns, refuses

import febook as fb


@pytest.mark.parametrize("batched", [False, True])
@pytest.mark.parametrize("counted", [False, True])
def test_pymdps_lists_keep_their_dependencies_and_counts(batched, counted):
    a, b = [columns(4, 3), columns(2, 3, 2)], [columns(2, 2, 3, 4, 2), columns(3, 3, 2)]
    lists = {"A": a, "B": b, "C": [np.arange(4.0), np.zeros(2)], "D": [columns(2), columns(3)]}
    if counted:
        lists |= {"pA": [5 * table for table in a], "pB": [7 * table for table in b]}
    model = fb.Model.from_pymdp(
        **{name: [t[None] if batched else t for t in each] for name, each in lists.items()},
        A_dependencies=[[1], [1, 0]],
        B_dependencies=[[0, 1], [1]],
        B_action_dependencies=[[2, 0], [0]],
        factorised=counted,
    )
    assert [(c.name, len(c)) for c in model.controls] == [("action0", 2), ("action2", 4)]
    assert [[p.name for p in part.parents] for part in model.factors + model.senses] == [
        ["factor0", "factor1", "action2", "action0"],
        ["factor1", "action0"],
        ["factor1"],
        ["factor1", "factor0"],
    ]
    for part, table, weight in zip(model.senses + model.factors, a + b, [5, 5, 7, 7], strict=True):
        close(part.table, table)
        assert np.allclose(part.counts, weight * table) if counted else part.counts is None
    close(model.log_preferences[0], np.arange(4) - np.log(np.exp(np.arange(4)).sum()))
    assert model.arrays.layout.factorised is counted


@pytest.mark.parametrize(
    ("shape", "answers", "actions"), [((), [0], 1), ((1,), [], 1), ((1,), [0], 1), ((2,), [0], 2)]
)
def test_pymdps_only_control_is_the_action(shape, answers, actions):
    a = np.empty(1, dtype=object)
    a[0] = columns(3, 2)
    model = fb.Model.from_pymdp(a, [columns(2, 2, *shape)], B_action_dependencies=[answers])
    assert [(c.name, len(c)) for c in model.controls] == [("action", actions)]
    close(model.preferences, [1 / 3] * 3)
    assert not model.arrays.layout.factorised


def test_states_are_named_by_whichever_table_has_labels():
    eye, names = [[0.9, 0.2], [0.1, 0.8]], ("in", "out")
    for given in (
        {"prior": pd.Series(0.5, names)},
        {"transitions": pd.DataFrame(eye, names, names)},
    ):
        assert fb.Model(likelihood=eye, **given).axes[0].labels == names


FACTORS = [fb.Factor("b", ["x", "y"]), fb.Factor("a", ["u", "v", "w"])]
TABLE = columns(2, 2, 3)
BOTH = pd.MultiIndex.from_product([["x", "y"], ["u", "v", "w"]], names=["b", "a"])
FRAME = pd.DataFrame(TABLE.reshape(2, 6), ["lit", "dark"], BOTH)


def seen_by(table, **keywords):
    return fb.Model.from_factors(
        FACTORS, [fb.Sense("eye", ["lit", "dark"], likelihood=table, **keywords)]
    )


def test_a_table_over_several_factors_is_matched_by_label_in_any_form():
    close(seen_by(FRAME.iloc[::-1, ::-1].swaplevel(axis=1)).senses[0].table, TABLE)
    rows = [pd.DataFrame(row, ["x", "y"], ["u", "v", "w"]).iloc[::-1, ::-1] for row in TABLE]
    close(seen_by(rows).senses[0].table, TABLE)
    series = [pd.Series(row, ["x", "y"])[::-1] for row in TABLE[..., 0]]
    close(seen_by(series, depends_on="b").senses[0].table, TABLE[..., 0])
    turned = FRAME.xs("u", axis=1, level="a").rename_axis(index="eye").T
    close(seen_by(turned, depends_on="b").senses[0].table, TABLE[..., 0])
    close(seen_by(TABLE).belief(pd.Series(columns(6), BOTH).swaplevel()[::-1]), columns(6))


def test_a_table_with_other_labels_is_named():
    wanted = "to be matched by label it must"
    message = f"eye.likelihood runs over 'b', 'c'; {wanted} run over 'b', 'a'"
    refuses(message, seen_by, FRAME.rename_axis(columns=["b", "c"]))
    message = f"eye.likelihood is labelled 'lit', 'dim'; {wanted} have 'lit', 'dark', in any order"
    refuses(message, seen_by, FRAME.rename({"dark": "dim"}))


def test_a_series_is_by_state_if_a_state_has_the_factors_name():
    model = fb.Model(likelihood=np.eye(2), states=["city", "state"], outcomes=["lit", "dark"])
    close(model.belief(pd.Series({"state": 0.2, "city": 0.8})), [0.8, 0.2])
    close(model.infer(pd.Series({"dark": 0.2, "lit": 0.8})), [0.8, 0.2])
    both = [fb.Factor("a", ["a", "z"]), fb.Factor("b", 2)]
    two = fb.Model.from_factors(both, [fb.Sense("eye", 2, likelihood=lambda b: b)])
    close(two.belief(pd.Series({"a": "z"})), [0, 0, 0.5, 0.5])


def test_a_table_of_yes_and_no_is_matched_by_label():
    stated = fb.FactorModel(1, [([0], pd.Series({"yes": 0.6, "no": 0.2}))])
    close(fb.mean_field(stated).belief, [0.75])


class Lamp(gymnasium.Env):
    observation_space = gymnasium.spaces.Discrete(2)
    action_space = gymnasium.spaces.MultiDiscrete([1], dtype=np.int8)

    def __init__(self, shows):
        self.shows, self.told = shows, []

    def reset(self, *, seed=None, options=None):
        self.told.append(seed)
        return 0, {}

    def step(self, action):
        self.told.append(action.dtype)
        return self.shows, 0, False, False, {}


def test_an_environment_is_seeded_once_and_held_to_its_spaces():
    agent, lamp = fb.Agent(fb.Model(likelihood=columns(2, 2))), Lamp(1)
    agent.run(lamp, steps=1, trials=2, seed=7)
    assert list(map(str, lamp.told)) == ["7", "int8", "None", "int8"]
    message = "the environment's observation['outcome'] is 2; it must be an index from 0 to 1"
    refuses(message, agent.run, Lamp(2), steps=1, seed=0)


@pytest.mark.parametrize("total", [1e-3, 1, 1e6])
def test_a_table_must_be_the_shares_of_its_counts_whatever_their_size(total):
    table = np.array([[0.9, 0.2], [0.1, 0.8]])

    def model(shift):
        counts = total * (table + np.array([[shift], [-shift]]))
        return fb.Model.from_pymdp([table], [np.eye(2)[..., None]], pA=[counts])

    assert model(1e-6).likelihood == pytest.approx(table, abs=2e-6)
    with pytest.raises(ValueError, match=r"A\[0\] is not pA\[0\] divided by its columns' sums"):
        model(0.01)
