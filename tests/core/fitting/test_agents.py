"""Fitting the agent: to tables and records, while it learns, alone and in a group."""

import math
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import febook as fb
from febook.core.replay import MomentError
from febook.worlds import tmaze

ARMS = ["left", "right"]
CODES = {"won": {1: "win", -1: "loss"}}


def machines(**table):
    arm = fb.Factor("arm", ARMS, transitions=lambda action: action)
    pay = fb.Sense("pay", ["win", "loss"], preferences=[0.8, 0.2], **table)
    return fb.Model.from_factors([arm], [pay], actions=ARMS)


def player(rate, precision=4):
    return fb.Agent(machines(counts=np.ones((2, 2))), rate=rate, precision=precision)


def by_hand(keys, wins, rate, precision=4):
    counts, total = np.ones((2, 2)), 0.0
    for key, won in zip(keys, wins, strict=True):
        scores = -np.log([0.8, 0.2]) @ (counts / counts.sum(axis=0)) - fb.exact_novelty(counts)
        total += math.log(fb.policy_probabilities(scores, precision)[key - 1])
        counts[int(won < 0), key - 1] += rate
    return total


def read(keys, wins, **keywords):
    keywords = {"outcome": "won", "options": [1, 2], "codes": CODES} | keywords
    return fb.read_choices({"key": keys, "won": wins}, "key", **keywords)


KEYS, WINS = [1, 2, 2, 1, 2, 2, 2, 1, 2, 2], [-1, 1, 1, -1, -1, 1, 1, 1, -1, 1]


def test_a_learner_scores_a_table_as_a_plain_loop_does_and_skips_what_was_missed():
    gappy = read([*KEYS[:4], "NaN", *KEYS[4:]], [*WINS[:4], 1, *WINS[4:]])
    assert fb.agent_log_likelihood(player(0.7), gappy) == pytest.approx(by_hand(KEYS, WINS, 0.7))


def test_names_are_matched_whatever_order_the_options_are_listed_in():
    names = [ARMS[key - 1].upper() for key in KEYS]
    for options in (None, ARMS[::-1]):
        table = read(names, WINS, options=options)
        assert fb.agent_log_likelihood(player(1), table) == pytest.approx(by_hand(KEYS, WINS, 1))


def test_a_group_of_unequal_runs_has_each_persons_learning_rate():
    lengths, rates = {"Al": 10, "Bo": 4}, np.linspace(0, 3, 61)
    people = {name: read(KEYS[:n], WINS[:n]) for name, n in lengths.items()}
    grid = fb.fit_agent(player, people, rate=rates)
    found = fb.fit_agent(player, people, rate=fb.Between(0, 3))
    for name, n in lengths.items():
        heights = [by_hand(KEYS[:n], WINS[:n], rate) for rate in rates]
        assert grid[name].surface == pytest.approx(heights)
        assert found[name].best == pytest.approx(grid[name].best, abs=0.05)


def test_counts_carry_on_through_a_records_trials_but_not_from_run_to_run():
    agent, world = player(1), fb.World(machines(likelihood=[[0.9, 0.2], [0.1, 0.8]]))
    records = [agent.run(world, steps=3, trials=trials, seed=trials) for trials in (1, 3, 3)]
    chances = [m.decision.probabilities[m.action] for run in records for m in run if m.decision]
    assert fb.agent_log_likelihood(agent, records) == pytest.approx(np.log(chances).sum())


def test_a_table_of_cues_and_trials_is_the_runs_that_it_lists():
    agent = fb.Agent(tmaze.model(), precision=1)
    runs = [agent.run(steps=2, seed=seed) for seed in range(6)]
    first, second = (sense.axis.name for sense in agent.model.senses)
    rows = [
        {"run": number, "choice": moment.action, **moment.observation}
        for number, run in enumerate(runs)
        for moment in run.moments[:-1]
    ]
    table = fb.read_choices(rows, cue={first: first, second: second}, run="run")
    assert fb.agent_log_likelihood(agent, table) == pytest.approx(
        fb.agent_log_likelihood(agent, runs)
    )


@pytest.mark.parametrize("precision", [2000, 1e9])
def test_a_poor_choice_at_a_great_precision_is_unlikely_but_possible(precision):
    model = tmaze.model()
    scores = fb.expected_free_energy(model).total
    run = {"observations": [None], "actions": [int(scores.argmax())]}
    assert fb.agent_log_likelihood(fb.Agent(model, precision=precision), run) == pytest.approx(
        -precision * np.ptp(scores), abs=1.1
    )


@pytest.mark.parametrize(
    ("keywords", "fault"),
    [
        ({"codes": None}, r"row 0 .*the pay is -1, and the model has 'win', 'loss'.*codes="),
        (
            {"options": None},
            r"row 0 .*the action is 1, and the model has 'left', 'right'.*options=",
        ),
        ({"options": [1, 2, 3]}, "or one for each of them in order"),
        ({"outcome": {"taste": "won"}}, "a sense in the table is 'taste'"),
        ({"cue": "won"}, "each needs a sense of its own"),
    ],
)
def test_a_table_that_does_not_suit_the_model_is_refused(keywords, fault):
    with pytest.raises(ValueError, match=fault):
        fb.fit_agent(player, read(KEYS, WINS, **keywords), rate=[1, 2])


def test_the_setting_and_the_person_at_fault_are_named():
    def sure(luck):
        return fb.Agent(machines(likelihood=[[luck, luck], [1 - luck, 1 - luck]]), precision=1)

    people = {"Al": read([1], [1]), "Bo": read(KEYS, WINS)}
    with pytest.raises(ValueError, match=r"^make\(luck=1.0\) for Bo: row 0 .*: the observation"):
        fb.fit_agent(sure, people, luck=[0.2, 0.5, 1.0])
    record = {"observations": [None, "loss"], "actions": ["left"]}
    with pytest.raises(ValueError, match="at moment 1, the observation"):
        fb.agent_log_likelihood(sure(1), record)


@pytest.mark.parametrize("role", ["outcome", "cue"])
@pytest.mark.parametrize("line", range(4, 9))
def test_an_impossible_observation_is_named_by_its_line_in_the_file(tmp_path, line, role):
    lines = ["who,block,key,pay", "Al,1,left,win", "Bo,1,,win"]
    lines += [f"Bo,{block},left,win" for block in (1, 1, 2, 2, 2)] + ["Al,1,left,win"] * 3
    lines[line - 1] = lines[line - 1].replace("win", "loss")
    (file := tmp_path / "day.csv").write_text("\n".join(lines))
    people = fb.read_choices(file, "key", options=ARMS, run="block", person="who", **{role: "pay"})
    lucky = machines(likelihood=[[1, 1], [0, 0]])
    with pytest.raises(ValueError, match=rf"for Bo: .*day\.csv\D+{line}: the observation"):
        fb.fit_agent(
            lambda precision: fb.Agent(lucky, precision=precision), people, precision=[1, 2]
        )


def test_an_error_about_a_moment_can_come_back_from_another_process():
    error = pickle.loads(pickle.dumps(MomentError(3, "no luck")))
    assert (str(error), error.args) == ("at moment 3, no luck", (3, "no luck"))


def test_the_manuals_programs_run(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs/fitting.md").read_text(encoding="utf-8")
    program = "\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    monkeypatch.chdir(tmp_path)
    exec(program.replace("steps=60", "steps=4"), names := {})
    assert len(names["recovery"].true["keep"]) == 3
    assert (tmp_path / "players.svg").exists()
