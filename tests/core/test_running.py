"""The public step, trials, batches, Gymnasium, data frames and progress."""

import io
import itertools
import pickle
import random

import gymnasium
import numpy as np
import pytest
from acting_oracle import close, refuses
from gymnasium import spaces
from tied_oracle import Drawn, listed

import febook as fb
from febook.core import progress, running
from febook.worlds import slots, tmaze


def test_a_readers_own_loop_is_the_run():
    agent = fb.Agent(Drawn(1).model(learns=2), horizon=2, precision=1)
    record, state = agent.run(steps=3, trials=2, seed=3), None
    for trial in record.trials:
        state, action = agent.start(after=state), None
        for moment in trial:
            state, decision = agent.step(state, moment.observation, action)
            close(state.belief, moment.belief)
            assert state.surprise == moment.surprise
            if (action := moment.action) is not None:
                close(decision.probabilities, moment.decision.probabilities)
    close(state.counts("f0", "prior"), record.counts("f0", "prior"))
    assert repr(pickle.loads(pickle.dumps(record))) == repr(record)


def test_a_step_out_of_turn_is_named():
    rat = fb.Agent(tmaze.model())
    with pytest.raises(ValueError, match=r"^action is 'cue', but a trial begins with an obs"):
        rat.step(rat.start(), None, "cue")
    both = rat.step(rat.start(), None)
    refuses(
        "state is a tuple; it must be a state from agent.start or agent.step", rat.step, both, None
    )
    with pytest.raises(ValueError, match=r"^action is None; it must be one of 'centre'"):
        rat.step(both[0], None)
    with pytest.raises(ValueError, match=r"^observation \['left', None\] has probability 0"):
        rat.step(both[0], ["left", None], "cue")
    message = "after comes from an agent with another kind of model or planner"
    refuses(message, fb.Agent(slots.model()).start, after=both[0])
    with pytest.raises(ValueError, match=r"^belief ties factors together"):
        fb.Agent(rat.model, messages="exact").start([0.5, 0, 0, 0.5, 0, 0, 0, 0])


@pytest.mark.parametrize("seed", range(6))
def test_one_lot_draws_the_combined_state(seed):
    drawn, lots = Drawn(seed), random.Random(seed)
    record = fb.Agent(drawn.model(), precision=0).run(steps=8, seed=seed)
    chances = drawn.prior()
    for moment in record:
        place = np.searchsorted(chances.cumsum(), lots.random(), side="right")
        assert tuple(moment.state.values()) == drawn.states[place]
        if moment.action is not None:
            for _ in range(4):  # one for each sense, and one for the action
                lots.random()
            chances = drawn.transitions(moment.action)[:, place]


@pytest.mark.parametrize("factorised", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_batch_gives_each_agent_the_run_that_it_has_alone(seed, factorised):
    drawn = Drawn(seed, sparse=not factorised)
    agents = [
        fb.Agent(
            drawn.model(weight, factorised=factorised),
            horizon,
            precision=precision,
            keep=1 / weight,
        )
        for weight, horizon, precision in [(1, 2, 1), (2, 1, 1), (3, 2, 4), (3, 2, 0)]
    ]
    world, how = fb.World(drawn.model()), {"steps": 3, "trials": 2}
    for place, record in enumerate(fb.run_agents(agents, world, seeds=range(4), **how)):
        alone = agents[place].run(world, seed=place, **how)
        assert listed(record) == listed(alone)
        close([m.belief for m in record], [m.belief for m in alone], 1e-10)
        close(record.why(4).terms["total"], alone.why(4).terms["total"], 1e-10)
        close(record.counts("s1"), alone.counts("s1"), 1e-10)


def test_each_trial_may_have_its_own_world():
    maze = tmaze.model()
    worlds = [fb.World(maze, {"food": arm}) for arm in ("left", "right", "left")]
    record = fb.Agent(maze).run(worlds, steps=2, seed=0)
    assert [trial.actions[1] for trial in record.trials] == ["left", "right", "left"]
    assert [list(row[:2]) for row in record.table().rows[2:4]] == [[0, 2], [1, 0]]
    close(fb.learn_from_runs(maze, record, [1, 1], "prior", of="food"), [3, 2])
    how = {"steps": 1, "seed": 0}
    refuses(
        "trials is 2, but world lists 3: one for each trial",
        fb.Agent(maze).run,
        worlds,
        trials=2,
        **how,
    )
    refuses(
        "steps is 1001; it must be from 0 to 1,000",
        fb.Agent(maze).run,
        steps=1001,
        trials=100,
        seed=0,
    )
    with pytest.raises(ValueError, match=r"^in trial 1, at step 0, observation \{'sight': 'left'"):
        fb.Agent(maze).run([worlds[0], fb.World(maze, {"place": "left"})], **how)


def test_bad_batches_are_named(monkeypatch):
    rat = fb.Agent(tmaze.model())
    message = "agents has 1 and seeds has 2 entries; they must have the same number"
    refuses(message, fb.run_agents, [rat], steps=1, seeds=[0, 1])
    refuses("seeds is 5; it must be a list, in order", fb.run_agents, rat, steps=1, seeds=5)
    monkeypatch.setattr(running, "MOST_KEPT", 12)
    with pytest.raises(ValueError, match=r"^after 1 moments the record holds 24 chances"):
        fb.run_agents(rat, steps=1, seeds=[0, 1])


def test_a_frame_has_a_row_for_each_moment():
    maze = tmaze.model(cue=0.9)
    record = fb.Agent(maze, precision=3).run(steps=2, trials=12, seed=1)
    frame = record.to_frame()
    assert list(frame)[:8] == [
        "trial",
        "step",
        "true place",
        "true food",
        "sight",
        "result",
        "action",
        "surprise",
    ]
    assert frame["action"].dropna().tolist() == record.actions
    close(frame["p(food=left)"], [moment.belief["food"]["left"] for moment in record])
    close(frame["p(action=cue)"].dropna(), [record.why(n).probabilities["cue"] for n in range(24)])
    clash = fb.Model.from_factors([fb.Factor("a", 1)], [fb.Sense("step", 1, likelihood=[[1]])])
    assert fb.Agent(clash).run(steps=0, seed=0).table().headings == [
        "step",
        "true a",
        "seen step",
        "action",
    ]


def test_an_agent_crosses_the_frozen_lake():
    env = gymnasium.make("FrozenLake-v1", is_slippery=False)
    rules = env.unwrapped.P
    square = fb.Factor(
        "square", 16, prior=0, transitions=lambda square, action: rules[square][action][0][1]
    )
    sight = fb.Sense("sight", 16, likelihood=np.eye(16), log_preferences={15: 5})
    model = fb.Model.from_factors([square], [sight], actions=4)
    record = fb.Agent(model, horizon=6).run(env, steps=50, trials=2, seed=0)
    assert [(len(t), t[-1].reward, t[-1].observation) for t in record.trials] == [
        (7, 1, {"sight": 15})
    ] * 2
    assert record.to_frame()["reward"].sum() == 2
    message = "the observation space has parts of sizes [16], and the model has senses of sizes [2]"
    refuses(f"{message}; they must be the same", fb.Agent(slots.model()).run, env, steps=1, seed=0)
    with pytest.raises(ValueError, match=r"^the observation space is Box.*must be Discrete"):
        fb.Agent(model).run(gymnasium.make("CartPole-v1"), steps=1, seed=0)


class Echo(gymnasium.Env):
    """It shows what was last done."""

    def __init__(self, space, first):
        self.observation_space = self.action_space = space
        self.first = first

    def reset(self, *, seed=None, options=None):
        return self.first, {}

    def step(self, action):
        assert self.action_space.contains(action)
        return action, 0, False, False, {}


@pytest.mark.parametrize(
    ("space", "first"),
    [
        (spaces.MultiDiscrete([2, 3], start=[5, -1]), np.array([5, 1])),
        (spaces.Tuple([spaces.Discrete(2, start=5), spaces.Discrete(3)]), (5, 2)),
        (spaces.Dict({"y": spaces.Discrete(3), "z": spaces.Discrete(2)}), {"y": 2, "z": 0}),
    ],
)
def test_each_part_of_a_space_is_a_sense_or_a_control(space, first):
    factors = [
        fb.Factor("u", 2, transitions=lambda z: z),
        fb.Factor("v", 3, transitions=lambda y: y),
    ]
    senses = [
        fb.Sense("z", 2, likelihood=lambda u: u, log_preferences={1: 1}),
        fb.Sense("y", 3, likelihood=lambda v: v, log_preferences={0: 1}),
    ]
    model = fb.Model.from_factors(factors, senses, {"z": 2, "y": 3})
    record = fb.Agent(model).run(Echo(space, first), steps=1, seed=0)
    assert record.observations == [{"z": 0, "y": 2}, {"z": 1, "y": 0}]


@pytest.mark.parametrize("watched", [False, True])
def test_progress_shows_only_to_a_watcher_and_is_wiped(monkeypatch, watched):
    stream = io.StringIO()
    stream.isatty = lambda: watched
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr(progress, "monotonic", itertools.count(step=0.5).__next__)
    fb.Agent(tmaze.model()).run(steps=3, seed=0)
    assert stream.getvalue() == f"\rrunning: 3 of 4\r{' ' * 15}\r" * watched


def test_a_sense_called_reward_gives_way_to_the_environments_own():
    square = fb.Factor("square", 16, transitions=np.full((16, 16, 4), 1 / 16))
    model = fb.Model.from_factors([square], [fb.Sense("reward", 16, likelihood=np.eye(16))], 4)
    record = fb.Agent(model).run(gymnasium.make("FrozenLake-v1"), steps=1, seed=0)
    assert record.table().headings == ["step", "seen reward", "reward", "action"]
