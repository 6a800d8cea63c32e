"""Arguments that carry labels are matched by them, and sums are judged as they came."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import febook as fb
from febook.core.probability import checks, labels
from febook.core.probability.extras import extra

CAUSES = ["front", "fog", "clear"]
Q, P = [0.5, 0.3, 0.2], [0.1, 0.2, 0.7]
PAIRS = [
    fb.joint,
    fb.kl_divergence,
    fb.free_energy,
    fb.energy,
    fb.fit,
    fb.stretch,
    fb.accuracy,
    fb.complexity,
    fb.gap,
    fb.descend,
]


def series(values, order=(0, 1, 2)):
    return pd.Series(values, index=CAUSES).iloc[list(order)]


def belief(values, order):
    names, prior = np.array(CAUSES)[list(order)].tolist(), np.array(values)[list(order)]
    return fb.Model(likelihood=np.eye(3), states=names, prior=prior).prior


@pytest.mark.parametrize("function", PAIRS)
@pytest.mark.parametrize("labelled", [series, belief])
def test_the_order_of_the_second_argument_makes_no_difference(function, labelled):
    assert np.allclose(function(series(Q), labelled(P, (2, 0, 1))), function(Q, P))


@pytest.mark.parametrize("function", PAIRS)
def test_labels_that_differ_are_refused(function):
    with pytest.raises(ValueError, match=r"is labelled 'front', 'mist', 'clear'; .* 'fog'"):
        function(series(Q), series(P).rename({"fog": "mist"}))


def test_labels_pass_through_a_joint_and_a_posterior():
    joint = fb.joint(Q, series(P))
    assert fb.posterior(joint)["fog"] == pytest.approx(0.06 / 0.25)
    assert fb.gap(series([0.2, 0.24, 0.56], (2, 1, 0)), joint) == pytest.approx(0)
    assert not labels.of(joint[::-1]) and not labels.of(joint * 2)


def test_counts_and_evidences_are_matched():
    table = pd.DataFrame([[1, 2, 3], [4, 5, 9]], index=["wet", "dry"], columns=CAUSES)
    more, turned = table + 2, table.iloc[::-1, [2, 0, 1]]
    assert fb.counts_divergence(more, turned) == fb.counts_divergence(more.values, table.values)
    assert fb.log_evidence(more, counts=turned) == fb.log_evidence(more.values, counts=table.values)
    assert fb.reduce_model(prior=table, posterior=more, reduced_prior=turned).advantage == 0
    assert fb.compare_models(series([0, 0, 0]), series(P, (2, 1, 0))) == pytest.approx(P)


def test_codes_are_labels_and_a_default_index_is_places():
    tallied = pd.Series([2, 2, 2, 0, 0, 1]).value_counts(normalize=True)
    assert fb.kl_divergence(tallied, pd.Series([2 / 6, 1 / 6, 3 / 6])) == pytest.approx(0)
    assert fb.kl_divergence(series(Q), pd.Series(Q)) == 0


def test_factors_are_matched_by_their_names():
    index = pd.MultiIndex.from_product([["yes", "no"]] * 2, names=["rain", "wind"])
    weather = pd.Series([0.1, 0.2, 0.3, 0.4], index=index)
    assert fb.kl_divergence(weather, weather.swaplevel().sort_index()) == 0


def test_a_repeated_label_is_refused():
    with pytest.raises(ValueError, match="p has the label 'fog' 2 times"):
        fb.kl_divergence(series(Q), series(P).rename({"clear": "fog"}))


def test_a_pattern_matches_columns_with_a_belief():
    table = pd.DataFrame([Q, P], index=["wet", "dry"], columns=CAUSES)
    _, moved = labels.matched("os,s", likelihood=table, belief=series(P, (2, 1, 0)))
    assert moved.tolist() == P


@pytest.mark.parametrize("size", [2, 3, 10, 1000])
def test_float32_passes_and_then_sums_to_one(size):
    weights = np.random.default_rng(size).random((size, 50), dtype=np.float32)
    table = weights / weights.sum(axis=0)
    for given in (table, table.tolist()):
        assert abs(checks.distribution("table", given, ndim=2).sum(axis=0) - 1).max() < 1e-13
    assert abs(checks.rows("table", table.T).sum(axis=1) - 1).max() < 1e-13
    assert fb.evidence(table[:, 0]) == pytest.approx(1, abs=1e-5)


def test_ten_float32_tenths_are_ten_tenths():
    tenths = np.full(10, 0.1, dtype=np.float32)
    assert fb.entropy(tenths) == pytest.approx(np.log(10), abs=1e-14)
    assert fb.surprise(np.nextafter(np.float32(1), np.float32(2))) == 0


@pytest.mark.parametrize("slip", [np.float32([0.33333] * 3), [0.1000001] + [0.1] * 9])
def test_a_slip_is_still_refused_in_either_precision(slip):
    with pytest.raises(ValueError, match="q sums to"):
        fb.entropy(slip)


def test_a_missing_extra_is_asked_for_by_name(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ModuleNotFoundError, match=r"A frame needs pandas.*pip install pandas"):
        extra("pandas", "A frame")


def test_importing_febook_loads_no_extra():
    code = "import febook, sys; print({'pandas', 'scipy', 'febook.drawing'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda kept: pickle.loads(pickle.dumps(kept))]
)
def test_a_saved_or_copied_result_keeps_its_labels(twin):
    joint = fb.joint(pd.Series({"front": 0.7, "none": 0.3}), [0.9, 0.2])
    model = fb.Model(
        likelihood=[[0.2, 0.9], [0.8, 0.1]], prior=[0.3, 0.7], states=["none", "front"]
    )
    assert fb.free_energy(twin(model.infer(0)), twin(joint)) == pytest.approx(-np.log(0.69))


def test_an_axis_with_no_wanted_order_is_left_as_it_is():
    table = pd.DataFrame([[1, 2], [3, 4]], index=["b", "a"], columns=["y", "x"])
    assert labels.arranged("table", table, None, ["x", "y"]).tolist() == [[2, 1], [4, 3]]
