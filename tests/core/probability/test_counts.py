"""Counts as beliefs, against mpmath, scipy and numerical integration."""

import math
import re

import mpmath as mp
import numpy as np
import pytest
from scipy import integrate, special, stats

import febook as fb
from febook.core.probability import gamma

SIZES = [1e-12, 1e-3, 0.3, 1, 1.4616, 2.5, 7, 11.999, 12, 12.5, 40, 1e3, 1e9, 1e15]
TABLE = [[0.5, 9, 2], [3, 0.25, 0], [1.5, 4, 30]]


@pytest.fixture(autouse=True)
def many_digits():
    with mp.workdps(60):
        yield


def close(expected, rel=1e-12):
    return pytest.approx(np.array(expected, dtype=float), rel=rel, abs=0)


def divergence(after, before):
    after, before = [mp.mpf(a) for a in after], [mp.mpf(b) for b in before]
    nats = mp.loggamma(sum(after)) - mp.loggamma(sum(before))
    for a, b in zip(after, before, strict=True):
        nats += mp.loggamma(b) - mp.loggamma(a) + (a - b) * (mp.psi(0, a) - mp.psi(0, sum(after)))
    return nats


def test_digamma_matches_mpmath():
    expected = [float(mp.psi(0, x)) for x in SIZES]
    assert gamma.digamma(np.array(SIZES)) == pytest.approx(expected, rel=2e-15, abs=2e-15)


@pytest.mark.parametrize("copies", [1, 1000])
@pytest.mark.parametrize("sizes", [SIZES, [5e-324, 1e-305, 1e-300, 1e-299, 3, 1e30]])
def test_the_excess_keeps_its_digits_for_tiny_and_huge_counts(sizes, copies):
    expected = [mp.psi(0, mp.mpf(x) + 1) - mp.log(x) for x in sizes] * copies
    assert gamma.digamma_excess(np.array(sizes * copies)) == close(expected, rel=3e-14)


def test_a_large_table_has_the_expected_logs_of_its_columns_taken_alone():
    table = np.array([(a, b) for a in SIZES for b in SIZES]).T
    alone = np.transpose([fb.expected_log_chances(column) for column in table.T])
    assert fb.expected_log_chances(table) == close(alone, rel=1e-14)


def ln_beta(counts):
    return sum(map(mp.loggamma, counts)) - mp.loggamma(sum(counts))


def swept(seed):
    """Three sets of counts, alike or far apart, from anywhere in the range that is allowed."""
    lots = np.random.default_rng(seed)
    low, high = np.sort(lots.choice([-100, -20, -3, 0, 2, 6, 12, 17, 40, 99], 2))
    sizes = 10 ** lots.uniform(low, high + 0.5, (3, 2 + seed % 2))
    if seed % 3 == 0:
        sizes[1] = sizes[0] * 10 ** lots.uniform(-16, 0)
    return sizes


@pytest.mark.parametrize("seed", range(60))
def test_counts_are_right_over_their_whole_range(seed):
    prior, tally, other = swept(seed)
    posterior = prior + tally
    with mp.workdps(260):
        a, b, c, n = (np.array([mp.mpf(x) for x in xs]) for xs in (prior, posterior, other, tally))
        got, wanted = zip(
            (fb.counts_divergence(posterior, prior), divergence(b, a)),
            (fb.counts_divergence(other, posterior), divergence(c, b)),
            (fb.log_evidence(tally, counts=prior), ln_beta(a + n) - ln_beta(a)),
            (
                fb.reduce_model(prior=prior, posterior=posterior, reduced_prior=other).advantage,
                ln_beta(c + b - a) - ln_beta(c) - ln_beta(b) + ln_beta(a),
            ),
            strict=True,
        )
        logs = [float(mp.psi(0, x) - mp.psi(0, sum(a))) for x in a]
        gains = sum(x / sum(a) * divergence(a + np.eye(len(a))[i], a) for i, x in enumerate(a))
    assert got == pytest.approx(list(map(float, wanted)), rel=1e-10, abs=1e-20)
    assert fb.expected_log_chances(prior) == pytest.approx(logs, rel=1e-11, abs=1e-14)
    assert fb.exact_novelty(prior) == pytest.approx(float(gains), rel=1e-10, abs=1e-13)


def test_huge_counts_are_far_from_small_ones():
    assert fb.counts_divergence([8e15, 2e15], [3, 1]) == close(divergence([8e15, 2e15], [3, 1]))


def test_a_great_many_columns_keep_seven_digits():
    prior = np.repeat([[900, 1e15], [400, 3e15]], [400, 1], axis=1)
    each = [divergence(column + 1, column) for column in prior.T[-2:]]
    assert fb.counts_divergence(prior + 1, prior) == close(400 * each[0] + each[1], rel=1e-7)


def test_the_narrowest_curve_has_its_height():
    a, b, chance = mp.mpf(1e9), mp.mpf(3e8), mp.mpf(10 / 13)
    height = mp.exp((a - 1) * mp.log(chance) + (b - 1) * mp.log(1 - chance) - ln_beta([a, b]))
    assert fb.chance_density([1e9, 3e8], 10 / 13) == close(height)


def test_expected_chances_are_the_mean_of_each_column():
    assert fb.expected_chances(TABLE)[:, 1] == close(stats.dirichlet([9, 0.25, 4]).mean())
    assert fb.expected_chances(TABLE)[:, 2].tolist() == [2 / 32, 0, 30 / 32]


def test_expected_log_chances_match_the_integral():
    belief = stats.beta(2.5, 7)
    expected = [belief.expect(np.log), belief.expect(lambda chance: np.log1p(-chance))]
    logs = fb.expected_log_chances([[2.5, 0.5], [7, 0]])
    assert logs[:, 0] == close(expected, rel=1e-8)
    assert logs[:, 1].tolist() == [0, -math.inf]


@pytest.mark.parametrize("counts", [(1, 1), (9, 3), (1, 4), (4, 1), (0.5, 2), (900, 300)])
def test_the_density_matches_scipy_out_to_the_ends(counts):
    chances = [0, 0.1, 0.5, 0.75, 1]
    assert fb.chance_density(counts, chances) == close(stats.beta(*counts).pdf(chances), 1e-10)


def test_one_column_or_one_chance_gives_a_plain_number():
    values = fb.chance_density([2, 2], 1 + 1e-10), fb.novelty([2, 0]), fb.exact_novelty([2, 0])
    assert [(type(value), value) for value in values] == [(float, 0)] * 3


def test_novelty_is_the_published_sum():
    expected = []
    for column in zip(*TABLE, strict=True):
        total = sum(column)
        expected.append(sum(a / total * (1 / a - 1 / total) / 2 for a in column if a))
    assert fb.novelty(TABLE) == close(expected)


@pytest.mark.parametrize("counts", [(1, 1), (0.01, 0.2), (0.5, 3, 1.5), (30, 10), (1e12, 3e12)])
def test_exact_novelty_is_the_average_divergence_after_one_outcome(counts):
    expected = 0
    for outcome, count in enumerate(counts):
        after = [mp.mpf(a) + (i == outcome) for i, a in enumerate(counts)]
        expected += mp.mpf(count) / sum(counts) * divergence(after, counts)
    assert fb.exact_novelty(counts) == close(expected)


def test_exact_novelty_is_the_mutual_information_of_outcome_and_chance():
    noise = stats.beta(2, 5).expect(lambda chance: stats.entropy([chance, 1 - chance]))
    both = fb.exact_novelty([[2, 0], [0, 1], [5, 1]])
    assert both == close([stats.entropy([2, 5]) - noise, math.log(2) - 0.5], rel=1e-8)


def test_the_usual_novelty_overshoots_and_most_for_small_counts():
    counts = np.outer([1, 3], [0.01, 0.1, 1, 10, 1000])
    ratios = fb.novelty(counts) / fb.exact_novelty(counts)
    assert (np.diff(ratios) < 0).all()
    assert 1 < ratios[-1] < 1.001
    assert fb.novelty(counts)[0] > math.log(2) > fb.exact_novelty(counts)[0]


def test_counts_that_have_all_but_faded_give_no_warning():
    faded = [5e-324, 5e-324]
    assert fb.novelty(faded) == -fb.expected_log_chances([5e-324, 1])[0] == math.inf
    assert fb.exact_novelty(faded) == pytest.approx(math.log(2))
    assert fb.expected_log_chances(faded).tolist() == [-math.inf] * 2


def test_divergence_matches_the_integral():
    after, before = stats.beta(9, 3), stats.beta(2, 4)
    expected, _ = integrate.quad(
        lambda x: after.pdf(x) * (after.logpdf(x) - before.logpdf(x)), 0, 1
    )
    assert fb.counts_divergence([9, 3], [2, 4]) == close(expected, rel=1e-9)


def test_divergence_adds_over_columns_and_skips_what_both_rule_out():
    expected = divergence([9, 0.5], [2, 0.75]) + divergence([1, 20, 3], [40, 2, 3])
    got = fb.counts_divergence([[9, 1], [0, 20], [0.5, 3]], [[2, 40], [0, 2], [0.75, 3]])
    assert got == close(expected)
    assert fb.counts_divergence(TABLE, TABLE) == 0
    assert fb.counts_divergence([1, 0], [1, 1]) == fb.counts_divergence([1, 1], [1, 0]) == math.inf


NOTHING = "is 0 for every outcome; to know nothing, start each at 1"


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (fb.expected_chances, [[0, 0]], f"counts {NOTHING}"),
        (fb.expected_log_chances, [[[1, 0], [1, 0]]], f"counts[:, 1] {NOTHING}"),
        (fb.novelty, [[[[1, 0]], [[1, 0]]]], f"counts[:, 0, 1] {NOTHING}"),
        (fb.exact_novelty, [[1, -0.5]], "counts[1] is -0.5; a count is 0 or more"),
        (fb.novelty, [[1, math.nan]], "counts[1] is nan; it must be a finite number"),
        (fb.novelty, [3], "counts is one number; give one count for each outcome"),
        (fb.chance_density, [[1, 0], 0.5], "counts[1] is 0.0; it must be above 0"),
        (fb.chance_density, [[1, 1], 2], "chance is 2.0; a probability lies between 0 and 1"),
        (
            fb.chance_density,
            [[1] * 3, 0],
            "counts has 3 entries; a curve needs exactly two outcomes",
        ),
        (fb.chance_density, [3, 0], "counts must be a flat list of numbers; got shape ()"),
        (fb.counts_divergence, [[0], [1]], f"posterior {NOTHING}"),
        (fb.counts_divergence, [[1], [0]], f"prior {NOTHING}"),
        (
            fb.counts_divergence,
            [[1, 1], [1]],
            "posterior has shape (2,) and prior has shape (1,); they must be the same",
        ),
    ],
)
def test_bad_counts_are_named(function, arguments, message):
    with pytest.raises(ValueError, match=f"^{re.escape(message)}$"):
        function(*arguments)


@pytest.mark.parametrize("rest", [[], [1e-290, 1e19], [5e-324], [1e60]])
def test_a_long_list_has_the_ln_gamma_of_each_entry(rest):
    some = [*SIZES, 2, *rest]
    expected = np.tile([float(mp.loggamma(x)) for x in some], (700, 1))
    assert np.allclose(gamma.ln_gamma(np.tile(some, (700, 1))), expected, rtol=2e-15, atol=3e-15)


def test_a_large_table_has_the_expected_logarithms_that_scipy_gives():
    counts = np.random.default_rng(0).gamma(0.5, 9, (100, 90))
    expected = special.digamma(counts) - special.digamma(counts.sum(axis=0))
    assert np.allclose(fb.expected_log_chances(counts), expected, rtol=1e-13, atol=0)


def test_minus_zero_is_a_count_of_zero_and_hides_no_bad_entry():
    assert fb.expected_log_chances([-0.0, 2]).tolist() == [-math.inf, 0]
    assert fb.entropy([-0.0, 0.5, 0.5]) == math.log(2)
    with pytest.raises(ValueError, match=r"counts\[1\] is nan"):
        fb.novelty([-0.0, math.nan, 1])
