"""The Laplace approximation and the learning of a weight, beside independent calculations."""

import math

import mpmath
import numpy as np
import pytest

import febook as fb
from febook.worlds import food


def test_the_crumb_has_the_root_and_the_slope_of_its_cubic():
    bell = fb.laplace(food.PRIOR, food.LIGHT, food.BRIGHTNESS)
    root = float(mpmath.findroot(lambda x: 2 * x**3 - 3 * x - 3, 1.6))
    assert (bell.mean, bell.precision) == pytest.approx((root, 6 * root**2 - 3), abs=1e-11)


def test_a_curved_layer_matches_the_derivatives_of_its_energy():
    def energy(x):
        return (x - 0.4) ** 2 / 2.6 + (5 - mpmath.exp(x)) ** 2 / 1.4

    bell = fb.laplace(fb.Gaussian(0.4, 1.3), fb.Layer(0.7, math.exp, math.exp), 5)
    assert float(mpmath.diff(energy, bell.mean)) == pytest.approx(0, abs=1e-10)
    assert bell.precision == pytest.approx(float(mpmath.diff(energy, bell.mean, 2)), rel=1e-8)


def test_a_straight_layer_gives_the_exact_posterior():
    bell = fb.laplace(fb.Gaussian(0, 4), fb.Layer(1), 1.5)
    assert (bell.mean, bell.variance) == pytest.approx((1.2, 0.8), abs=1e-12)


def test_a_hilltop_is_refused_and_the_start_picks_a_valley():
    world = fb.Gaussian(0, 1), food.LIGHT, 4.5
    with pytest.raises(ValueError, match="balanced on a ridge"):
        fb.laplace(*world)
    assert [fb.laplace(*world, start=x).mean for x in (-1, 1)] == pytest.approx([-2, 2])


def test_a_valley_with_a_flat_bottom_has_no_bell():
    with pytest.raises(ValueError, match="curvature of 0 at 0, so no bell fits"):
        fb.laplace(fb.Gaussian(0, 1), food.LIGHT, 0.5)


def test_a_weight_learnt_slowly_comes_to_the_least_squares_one():
    areas, seen = food.white_crumbs()
    weights = fb.learn_weight(np.tile(areas, 1000), np.tile(seen, 1000), rate=1e-4)
    assert weights[-1] == pytest.approx(np.linalg.lstsq(areas[:, None], seen)[0][0], abs=1e-3)


def test_a_weight_refuses_unpaired_readings_and_a_step_that_overshoots():
    with pytest.raises(ValueError, match="2 inputs and 1 readings"):
        fb.learn_weight([1, 2], [1])
    with pytest.raises(ValueError, match=r"inputs\[1\].* below 0\.005"):
        fb.learn_weight([1, 20], [1, 1])


def test_a_broad_belief_has_a_bell_too():
    bell = fb.laplace(fb.Gaussian(170, 100), fb.Layer(25), 180)
    assert (bell.mean, bell.variance) == pytest.approx((178, 20))
