"""What a fit reports, and the parts of its search, against closed forms."""

import itertools
import math
import pickle
import random
import re

import numpy as np
import pandas as pd
import pytest
from acting_oracle import close, columns, refuses
from scipy import special, stats

import febook as fb
from febook.core import progress
from febook.core.fitting import climbing, lockstep, optimised
from febook.core.fitting.parameters import Parameters

PEOPLE = {"Al": [0, 0, 0, 1], "Bo": [1, 1], "Cy": [0, 0]}
LEANS = [0.25, 0.5, 0.75, 0.9]


def lean(lean):
    return [lean, 1 - lean]


def likelihood(choices, at):
    return math.prod(lean(at)[choice] for choice in choices)


def test_a_group_adds_up_its_people_and_names_those_at_an_end():
    group = fb.fit_choices(lean, PEOPLE, lean=LEANS)
    bests = {"Al": 0.75, "Bo": 0.25, "Cy": 0.9}
    logs = {name: math.log(likelihood(PEOPLE[name], at)) for name, at in bests.items()}
    total = sum(logs.values())
    means = [np.mean([likelihood(each, at) for at in LEANS]) for each in PEOPLE.values()]
    close(
        [group.log_likelihood, group.aic, group.bic, group.log_evidence],
        [total, 6 - 2 * total, math.log(4 * 2 * 2) - 2 * total, np.log(means).sum()],
    )
    frame = group.to_frame().set_index("person")
    assert list(frame) == ["lean", "log likelihood", "choices"]
    close(frame.loc[list(PEOPLE)], [[bests[n], logs[n], len(PEOPLE[n])] for n in PEOPLE])
    assert list(group.table().notes) == ["The best lean is at an end of what was tried for Bo, Cy."]


def test_a_comparison_shows_each_models_scores():
    fits = {"low": [0.1, 0.25], "high": [0.75, 0.9]}
    fits = {name: fb.fit_choices(lean, PEOPLE, lean=values) for name, values in fits.items()}
    for by, scale in [("log_evidence", 1), ("aic", -0.5), ("bic", -0.5)]:
        table = fb.compare_fits(fits, by).table()
        assert table.headings == [
            "model",
            "log likelihood",
            by.replace("_", " "),
            "probability",
            "best for",
        ]
        scores = np.array([getattr(fit, by) for fit in fits.values()])
        belief = np.exp(scale * scores) / np.exp(scale * scores).sum()
        logs = [fit.log_likelihood for fit in fits.values()]
        close([row[1:] for row in table.rows], np.transpose([logs, scores, belief, [1, 2]]))
    assert fb.compare_fits(fits).by == "bic"


@pytest.mark.parametrize("tried", [LEANS, fb.Between(0.25, 0.75)])
def test_recovery_draws_true_values_evenly_and_then_seeds(tried):
    asked, lots = [], random.Random(3)

    def simulate(seed, lean):
        asked.append(seed)
        return [0, 0, 1]

    recovery = fb.recover(fb.fit_choices(lean, [0, 1], lean=tried), simulate, people=3, seed=3)
    draws = [lots.random() for _ in range(6)]
    true = [LEANS[int(4 * u)] if tried is LEANS else 0.25 + u / 2 for u in draws[:3]]
    close(recovery.true["lean"], true)
    assert asked == [int(u * 2**32) for u in draws[3:]]
    errors = (0.75 if tried is LEANS else 2 / 3) - np.array(true)
    table = recovery.table()
    assert table.headings == ["parameter", "correlation", "bias", "typical error"]
    close(table.rows[0][2:], [errors.mean(), np.median(abs(errors))], 1e-3)


def test_recovery_takes_a_groups_own_values_unless_it_has_one_person_or_a_number_is_given():
    def true(names, **keywords):
        fit = fb.fit_choices(
            lambda lean: [[lean, 1 - lean], [1, 0]],
            {n: [0, int(n == "Bo")] for n in names},
            [1, 0],
            lean=LEANS,
        )
        return fb.recover(fit, lambda seed, lean: [0, 1], **keywords).true["lean"].tolist()

    assert true(["Al", "Bo"]) == [0.9, 0.25]
    lots = random.Random(0)
    drawn = [LEANS[int(4 * lots.random())] for _ in range(20)]
    assert (true(["Al"]), true(["Al", "Bo"], people=3)) == (drawn, drawn[:3])


def test_a_prior_weighs_the_grid_and_the_evidence():
    tried = fb.Between(0.25, 0.75, points=3, prior=abs)
    fit = fb.fit_choices(lambda lean, idle: [lean, 1 - lean], [0, 1, 1], lean=tried, idle=[0, 1])
    joint = np.array([at * likelihood([0, 1, 1], at) for at in LEANS[:3]])
    close(fit.belief, np.outer(joint / joint.sum(), [0.5, 0.5]))
    close(fit.log_evidence, math.log(joint.sum() / 1.5))
    close(fit.profile("lean"), [LEANS[:3], np.log(joint.max() / joint)])
    close(fit.profile("idle"), [[0, 1], [0, 0]])
    assert list(fit.table().notes) == [
        "2 settings tie for best.",
        "These choices cannot settle idle: other values predict the same.",
    ]
    assert repr(pickle.loads(pickle.dumps(fit))) == repr(fit)


def test_a_value_between_bounds_never_passes_them():
    assert [fb.Between(1, 3).at(share) for share in (-1, 0.25, 2)] == [1, 1.5, 3]
    assert fb.Between(1, 3).log_prior(2) == 0
    assert Parameters({"n": fb.Between(1, 3), "m": [4, 5, 6]}).ends("m") == (4, 6)

    class Spike:
        def logpdf(self, value):
            return math.inf

    message = "ln of the prior's density at 2 is inf; it must be a finite number or -inf"
    refuses(message, fb.Between, 1, 3, prior=Spike())


def test_a_profile_is_the_fall_in_the_likelihood_on_either_side_of_the_range():
    choices = [0] * 30 + [1] * 20
    fit = fb.fit_choices(
        lambda lean, slip: [lean * slip, 1 - lean * slip],
        choices,
        lean=fb.Between(0.2, 0.7),
        slip=[0.1, 1],
    )

    def fall(at):
        return stats.binom.logpmf(30, 50, 0.6) - stats.binom.logpmf(30, 50, at)

    (low, high), (values, falls) = fit.ranges["lean"], fit.profile("lean")
    close([fall(low), high], [1.92, 0.7], 1e-2)
    close(values, np.union1d(np.linspace(low - (high - low) / 2, 0.7, 21), [low, fit.best["lean"]]))
    close(falls, fall(values), 1e-5)
    close(fit.profile("slip"), [[0.1, 1], [fall(0.07), 0]], 1e-5)
    assert fit.ranges["slip"] == (1, 1)


def test_a_search_that_is_still_gaining_says_so(monkeypatch):
    def creep(self, ask, start, moving):
        return start._replace(score=max(start.score, -9) + 1), False

    monkeypatch.setattr(climbing.Climber, "_climb", creep)
    group = fb.fit_choices(lean, {"Al": [0, 1], "Bo": [1, 0]}, lean=fb.Between(0, 1))
    assert list(group.table().notes) == ["The optimiser was still gaining when stopped for Al, Bo."]
    assert group["Al"].log_likelihood == -9 + climbing.RESTARTS
    assert group["Al"]._doubts() == ["The optimiser was still gaining when it was stopped."]


def test_a_scan_goes_round_by_the_golden_ratio_and_by_the_plastic_number():
    for size, root in [(1, (1 + 5**0.5) / 2), (2, 1.324717957244746)]:
        even = [[(0.5 + n / root ** (axis + 1)) % 1 for axis in range(size)] for n in range(5)]
        close(optimised._spread(5, size), (1 - np.cos(np.pi * np.array(even))) / 2)


def test_a_hill_stands_above_its_four_nearest_neighbours():
    heights = np.array([0, 1, 5, 1, 0, 4, 0, 3, 0, 0, 6, 0, 0, *[-np.inf] * 5])
    assert optimised._hills(np.arange(len(heights))[:, None] * 1.0, heights) == [10, 2, 5]


def test_a_peak_that_was_reached_twice_is_kept_once():
    found = [([0.5, 0.5], 1, -3), ([0.51, 0.49], 1, -2), ([0.5, 0.5], 2, -4), ([0.5, 0.6], 1, -1)]
    peaks = [climbing.Point(np.array(place), {"n": n}, score) for place, n, score in found]
    assert [peak.score for peak in optimised._distinct(peaks)] == [-1, -2, -4]


def test_searches_share_batches_up_to_a_limit_and_a_failure_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(lockstep, "MOST_AT_ONCE", 2)
    batches = []

    def answer(queries):
        batches.append(queries)
        return np.array(queries) * 10

    searches = [lambda ask, n=n: ask([n] * n).tolist() for n in (1, 2, 3)]
    assert lockstep.together(searches, answer, "") == [[10], [20, 20], [30, 30, 30]]
    assert batches == [[1, 2, 2], [3, 3, 3]]
    with pytest.raises(ZeroDivisionError):
        lockstep.together([lambda ask: 1 / 0], answer, "")


def test_a_table_of_choices_shows_its_cues_and_outcomes():
    rows = {"choice": [0, 1], "lamp": ["red", None], "won": [None, 2], "day": ["a", "A"]}
    read = fb.read_choices(rows, cue="lamp", outcome="won", run="day", missed=2)
    assert (read.table().headings, list(read.table().notes)) == (["cue", "choice", "outcome"], [])
    assert (read.cues.tolist(), read.outcomes[1], read.starts.tolist()) == (
        ["red", None],
        2,
        [True, False],
    )
    mixed = fb.read_choices(rows, outcome="choice", codes={"choice": {0: "none", 1: 5}})
    assert mixed.outcomes.tolist() == ["none", 5]


def test_files_of_one_name_are_told_apart_by_their_paths(tmp_path):
    paths = [tmp_path / folder / "day.csv" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text("choice\n0\n1\n")
    assert list(fb.read_choices(paths)) == list(map(str, paths))
    assert list(fb.read_choices(paths[:1])) == ["day"]
    with pytest.raises(FileNotFoundError, match=r"^no file matches .*\*\.tsv$"):
        fb.read_choices(tmp_path / "*.tsv")


def test_situations_and_chances_are_matched_by_label():
    choices, situations = pd.Series({"a": 0, "b": 1}), pd.Series({"b": 0, "a": 1})
    chances = [pd.Series({"x": 0.1, "y": 0.9}), pd.Series({"y": 0.4, "x": 0.6})]
    close(fb.choice_log_likelihood(chances, choices, situations), math.log(0.6 * 0.9))


def bowl(queries):
    """Two hills in x, with tops at 0.2 and 0.8; the second is the higher where y is large."""
    places = np.array([[setting["x"], setting["y"]] for setting, _ in queries])
    x, y = places.T
    return np.maximum(-50 * (x - 0.2) ** 2 - y, -50 * (x - 0.8) ** 2 - (1 - y))


CLIMBER = climbing.Climber(Parameters({"x": fb.Between(0, 1), "y": fb.Between(0, 1)}), 0)


def test_with_one_parameter_held_the_better_start_is_climbed():
    starts = [climbing.Point(np.array([x, 0.5]), {}) for x in (0.25, 0.75)]
    for y, x in [(0.1, 0.2), (0.9, 0.8)]:
        top = CLIMBER.at(bowl, 1, y, starts)
        close([*top.place, top.score], [x, y, -0.1], 1e-4)


@pytest.mark.parametrize("end", [0.0, 1.0])
@pytest.mark.parametrize("fall", [0.005, 0.3])
def test_the_edge_of_a_range_is_where_the_score_has_fallen_to_the_level(end, fall):
    peak = climbing.Point(np.array([0.2, 0.0]), {}, 0.0)
    edge = CLIMBER.edge(bowl, peak, 0, end, -fall)
    close(edge, 0.2 + (2 * end - 1) * math.sqrt(fall / 50), 1e-5)


@pytest.mark.parametrize(
    ("climbs", "score"), [([(1, True)], 1), ([(1, False), (2, True)], 2), ([(1, False)] * 2, 1)]
)
def test_a_search_is_begun_again_only_while_it_stalls_and_gains(monkeypatch, climbs, score):
    start = climbing.Point(np.zeros(2), {})
    left = [(start._replace(score=each), converged) for each, converged in climbs]
    monkeypatch.setattr(climbing.Climber, "_climb", lambda *_: left.pop(0))
    top = CLIMBER.peak(bowl, start)
    assert (top.score, top.settled, left) == (score, True, [])


def test_a_climb_from_a_bound_reports_the_score_of_the_place_where_it_ends():
    top, converged = CLIMBER._climb(bowl, climbing.Point(np.array([1.0, 1.0]), {}), [0, 1])
    close(top.place, [0.8, 1], 1e-4)
    assert converged
    assert top.score == bowl([CLIMBER.query(top.place, {})])[0]


def test_people_may_have_made_different_numbers_of_choices():
    people = fb.read_choices({"choice": [0, 1, 0], "who": [*"aab"]}, person="who")
    group = fb.fit_choices(lambda person, at: [lean(at)] * len(person), people, at=LEANS)
    assert group.best == {"a": {"at": 0.5}, "b": {"at": 0.9}}


def test_the_criteria_count_every_parameter():
    fit = fb.fit_choices(lambda at, idle: lean(at), [0, 1, 1], at=LEANS, idle=[0, 1])
    best = math.log(0.25 * 0.75**2)
    close([fit.aic, fit.bic], [4 - 2 * best, 2 * math.log(3) - 2 * best])


@pytest.mark.parametrize(("best", "beside"), [(0, (0, 1)), (2, (1, 3)), (4, (3, 4))])
@pytest.mark.parametrize("worth", [fb.Between(0, 9), [0, 1, 2]])
def test_a_whole_number_has_its_effect_measured_between_its_neighbours(best, beside, worth):
    """Log odds are `lifts[n]` in two situations, and `worth` more in the first."""
    lifts = np.array([[0, 0], [1, 0.5], [-1, 1], [2, 1.5], [0, 2]])

    def predict(n, worth):
        return [lean(p) for p in special.expit(lifts[n] + [worth, 0])]

    wins = [round(100 * chances[0]) for chances in predict(best, 1)]
    choices = [int(k >= each) for each in wins for k in range(100)]
    fit = fb.fit_choices(predict, choices, [0] * 100 + [1] * 100, n=range(5), worth=worth)
    assert fit.best["n"] == best
    moves = np.prod(predict(**fit.best), axis=1) * (lifts[beside[1]] - lifts[beside[0]]) ** 2
    close(list(fit.overlap.values()), [moves[0] / moves.sum()] * 2, 1e-6)


@pytest.mark.parametrize("tried", [fb.Between(-2, 3), [-2, -0.5, 0, 3]])
def test_overlap_is_measured_close_to_the_best_even_at_zero(tried):
    def predict(a, b):
        return [lean(p) for p in special.expit([a + b + 500 * a**3, 2 * a - b])]

    fit = fb.fit_choices(predict, [0, 1, 0, 1], [0, 0, 1, 1], a=[-1, 0, 1], b=tried)
    close(list(fit.overlap.values()), [0.1, 0.1], 1e-6)


def test_a_model_that_has_changed_since_its_fit_is_judged_by_what_it_said_then():
    changed = []

    def predict(a, b):
        odds = [1 + a + b] * 2 if changed else [a + b, a - b]
        return [lean(p) for p in special.expit(odds)]

    fit = fb.fit_choices(predict, [0, 1, 0, 1], [0, 0, 1, 1], a=[-1, 0, 1], b=[-1, 0, 1])
    changed.append(True)
    close(list(fit.overlap.values()), [0, 0])


def test_the_best_model_is_the_likeliest_and_a_recovery_keeps_its_fits():
    fits = {
        name: fb.fit_choices(lean, [0, 0], lean=[0.1, top])
        for name, top in [("a", 0.9), ("b", 0.2)]
    }
    assert fb.compare_fits(fits).best == "a"
    refuses(
        'give two or more fits by name, as in {"learner": one, "rival": other}',
        fb.compare_fits,
        fb.fit_choices(lean, PEOPLE, lean=LEANS),
    )
    recovery = fb.recover(fits["a"], lambda seed, lean: [0] * (1 + (lean > 0.5)), people=4)
    assert math.isnan(recovery.correlation["lean"])
    assert [fit.choices for fit in recovery.fits.values()] == list(
        1 + (recovery.true["lean"] > 0.5)
    )
    true, found = {"x": np.array([1.0, 2, 3])}, {"x": np.array([1.0, 3, 2])}
    close(fb.Recovery(true, found, recovery.fits).correlation["x"], 0.5)


@pytest.mark.parametrize("actions", [2, ["a", "b"]])
def test_a_table_with_cues_blanks_and_other_capitals_is_the_run_that_it_lists(actions):
    senses = [fb.Sense(name, ["x", "X"], likelihood=columns(2, 2)) for name in ("before", "after")]
    factor = fb.Factor("f", 2, transitions=columns(2, 2, 2))
    agent = fb.Agent(fb.Model.from_factors([factor], senses, actions), precision=30)
    keys = [1, 0, 1] if actions == 2 else ["B", "A", "B"]
    rows = {"choice": keys, "cue": ["x", None, "X"], "won": [None, "x", "X"]}
    table = fb.read_choices(
        rows,
        cue={"before": "cue"},
        outcome={"after": "won"},
        options=None if actions == 2 else ["B", "A"],
    )
    run = {"observations": [[0, None], None, [1, 0]], "actions": [1, 0, 1]}
    close(fb.agent_log_likelihood(agent, table), fb.agent_log_likelihood(agent, run))


@pytest.mark.parametrize(
    ("tried", "doing"), [(LEANS, ["trying settings"]), (fb.Between(0, 1), ["scanning", "fitting"])]
)
def test_each_long_stage_counts_its_progress(monkeypatch, capsys, tried, doing):
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=9).__next__)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    fit = fb.fit_choices(lean, [0, 1], lean=tried)
    fit.profile("lean")
    fb.recover(fit, lambda seed, lean: [0, 1], people=2)
    stages = dict.fromkeys(re.findall(r"\r([^\r]+): 0 of \d", capsys.readouterr().err))
    assert list(stages) == [*doing, *["ranges", "profile"] * (tried is not LEANS), "simulating"]


def leaning(choices, tried=LEANS):
    return fb.fit_choices(lambda lean: [lean, 1 - lean], choices, lean=tried)


def test_only_fits_to_the_same_choices_are_compared():
    saved = pickle.loads(pickle.dumps(leaning([0, 0, 1, 0], fb.Between(0.1, 0.5))))
    assert fb.compare_fits({"wide": leaning([0, 0, 1, 0]), "saved": saved}).best == "wide"
    with pytest.raises(ValueError, match="different choices"):
        fb.compare_fits({"other": leaning([0, 1, 1, 0]), "saved": saved})


@pytest.mark.parametrize("points", [None, 9])
def test_a_fit_whose_prior_is_a_lambda_is_saved_whole(points):
    fit = leaning([0, 0, 1, 0], fb.Between(0.1, 0.9, prior=lambda x: (1 - x) ** 4, points=points))
    saved = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(fit))))
    assert repr(saved) == repr(fit) and saved.parameters.has_prior
    if points:
        assert saved.first(2).best == fit.first(2).best == {"lean": pytest.approx(0.3)}


def test_a_saved_fit_says_when_it_needs_its_model():
    saved = pickle.loads(pickle.dumps(leaning([0, 0, 1, 0], fb.Between(0.1, 0.9))))
    with pytest.raises(ValueError, match="leaves its model out"):
        saved.profile("lean")
    with pytest.raises(ValueError, match="leaves its model out"):
        fb.recover(saved, lambda seed, lean: [0, 1], people=2)


@pytest.mark.parametrize("one", [0.5, [0.5]])
def test_one_value_is_no_grid(one):
    with pytest.raises(ValueError, match="set it inside your function"):
        leaning([0, 1], one)
