"""With no count of steps a run settles or says why not, and with no step a run is faithful."""

import math

import numpy as np
import pytest
from scipy import integrate

import febook as fb
from febook.core.continuous import resting

BOTH = pytest.mark.parametrize("settle", [fb.settle, fb.settle_with_error_units])
SQUARE = fb.Layer(1, g=lambda x: x**2, slope=lambda x: 2 * x)


@BOTH
def test_heights_in_centimetres_and_sharp_senses_settle(settle):
    assert settle(fb.Gaussian(170, 100), fb.Layer(25), 180).guess == pytest.approx([178])
    assert settle(fb.Gaussian(0, 0.01), fb.Layer(0.01), 1).guess == pytest.approx([0.5])
    assert settle(fb.Gaussian(170, 1), fb.Layer(4), 180, step=0.01).guess == pytest.approx([172])


@BOTH
@pytest.mark.parametrize("seed", range(12))
def test_chains_of_any_scale_settle_on_the_exact_mean(settle, seed):
    lots = np.random.default_rng(seed)
    *noises, doubt = 10 ** lots.uniform(-6, 6, 2 + seed % 4)
    mean, y = lots.normal(size=2) * 10 ** lots.uniform(-3, 6)
    run = settle(fb.Gaussian(mean, doubt), list(map(fb.Layer, noises)), y)
    exact = y + (mean - y) * np.cumsum(noises) / (sum(noises) + doubt)
    assert run.guess == pytest.approx(exact, abs=1e-6 * abs(mean - y))
    assert (np.diff(run.times) > 0).all()


@BOTH
@pytest.mark.parametrize("variance", [1e-4, 1, 1e4])
@pytest.mark.parametrize(
    ("g", "slope", "y"), [(math.exp, math.exp, 200), (SQUARE.g, SQUARE.slope, -9)]
)
def test_curved_layers_settle_where_the_errors_balance(settle, variance, g, slope, y):
    (guess,) = settle(fb.Gaussian(3, 1), fb.Layer(variance, g, slope), y).guess
    assert slope(guess) * (y - g(guess)) / variance == pytest.approx(guess - 3, abs=1e-3)


@BOTH
def test_a_ridge_is_not_called_settled(settle):
    with pytest.raises(ValueError, match=r"balanced on a ridge at \[0.0\]"):
        settle(fb.Gaussian(0, 1), SQUARE, 2)
    assert abs(settle(fb.Gaussian(0, 1), SQUARE, 2, start=0.1).guess) == pytest.approx([1.5**0.5])


def test_a_run_that_cannot_settle_says_so(monkeypatch):
    monkeypatch.setattr(resting, "PATIENCE", 1200)
    monkeypatch.setattr(resting, "TRIES", 600)
    with pytest.raises(ValueError, match="have not settled in 1,000 steps"):
        fb.settle(fb.Gaussian(170, 100), fb.Layer(25), 180, step=0.01)
    with pytest.raises(ValueError, match="cannot settle"):
        fb.settle(fb.Gaussian(3, 1), fb.Layer(1, SQUARE.g, lambda x: -2 * x), 2)


@pytest.mark.parametrize(("gain", "integral"), [(60, 1), (199, 1), (1e6, 1), (1, 199), (0, 4000)])
def test_strong_control_follows_continuous_time(gain, integral):
    run = fb.pi_control(fb.Body(), target=2, proportional=gain, integral=integral, steps=200)

    def rates(_, state):
        return [gain * (2 - state[0]) + integral * state[1] - state[0], 2 - state[0]]

    exact = integrate.solve_ivp(rates, (0, 2), [0, 0], "LSODA", run.times, rtol=1e-9, atol=1e-11)
    assert run.positions == pytest.approx(exact.y[0], abs=1e-5)


@pytest.mark.parametrize(("gain", "integral"), [(199, 1), (1, 199)])
def test_a_step_that_keeps_up_a_swing_is_refused(gain, integral):
    with pytest.raises(ValueError, match="keeps up a swing"):
        fb.pi_control(fb.Body(), target=2, proportional=gain, integral=integral, step=0.01)


def test_a_sharp_creature_moves_as_it_does_in_far_shorter_steps():
    sharp = fb.Creature(target=2, sense_precisions=[99, 99], motion_precisions=[50, 50])
    run, fine = (
        fb.move(sharp, fb.Body(), steps=50),
        fb.move(sharp, fb.Body(), step=2e-5, steps=25_000),
    )
    assert run.beliefs == pytest.approx(fine.beliefs[::500], abs=1e-3)


@BOTH
def test_a_given_step_spaces_the_times(settle):
    run = settle(fb.Gaussian(0, 1), fb.Layer(1), 2, step=0.05, steps=4)
    assert run.times == pytest.approx([0, 0.05, 0.1, 0.15, 0.2])
