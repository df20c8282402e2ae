import gymnasium
import numpy as np
import pytest
import torch
from gymnasium.utils.env_checker import check_env

import ariel_core
from ariel_core import ArielError
from ariel_core.gym import SentenceEnv


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("model", ["questions", "toy-vae-16"])
def test_gymnasiums_own_checker(model):
    check_env(SentenceEnv(ariel_core.load(model), len), skip_render_check=True)


@pytest.mark.parametrize("dim", [2, 16])
def test_a_clipped_normal_policy_asks_whole_questions(dim):
    env = SentenceEnv(ariel_core.load("questions", dim=dim), lambda text: text.endswith("?"))
    actions = np.random.default_rng(0).standard_normal((300, dim)).clip(-1, 1)
    assert np.mean([env.step(action)[1] for action in actions]) >= 0.95


def test_an_action_inside_is_the_point_that_it_stands_for():
    space = ariel_core.load("toy")
    action = torch.tensor(space.encode(["is it red ?"], dtype=float)[0] * 2 - 1, requires_grad=True)
    assert SentenceEnv(space, len).step(action)[1:] == (11, True, False, {"text": "is it red ?"})


@pytest.mark.parametrize(
    "vector", [gymnasium.vector.SyncVectorEnv, gymnasium.vector.AsyncVectorEnv]
)
def test_vector_environments(vector):
    space = ariel_core.load("abc", dim=2)
    envs = vector([lambda: SentenceEnv(space, len)] * 2)
    envs.reset(seed=0)
    _, rewards, terminated, _, info = envs.step(np.array([[-0.2, 0], [5, 5]], np.float32))
    envs.close()
    assert (list(info["text"]), list(rewards), all(terminated)) == (["ABC", "BCC"], [3, 3], True)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_an_agent_is_told_what_to_say():
    space, wishes = ariel_core.load("abc", dim=2), ["A", "BC", "AC"]
    env = SentenceEnv(space, lambda text, told: text == wishes[told.argmax()], np.eye(3))
    with pytest.raises(ArielError, match="Call reset"):
        env.step([0, 0])
    check_env(env, skip_render_check=True)
    actions, told = space.encode(wishes, dtype=float) * 2 - 1, set()
    for seed in range(12):
        told.add(wish := env.reset(seed=seed)[0].argmax())
        assert [env.step(action)[1] for action in actions] == list(np.eye(3)[wish])
    assert len(told) == 3
    assert list(env.reset(options={"index": 2})[0]) == [0, 0, 1]


@pytest.mark.parametrize(
    ("reward", "observations", "message"),
    [
        (lambda text: 1, [[0], [1]], "takes two arguments"),
        (max, [[0], [1, 2]], "rows of finite numbers"),
        (max, ["A", "B"], "rows of finite numbers"),
        (max, [[np.nan]], "rows of finite numbers"),
    ],
)
def test_bad_observations(reward, observations, message):
    with pytest.raises(ArielError, match=message):
        SentenceEnv(ariel_core.load("abc", dim=2), reward, observations)


@pytest.mark.parametrize(
    ("reward", "action", "message"),
    [
        (len, [0.0], "have 2 coordinates"),
        (len, [0.0, np.nan], "finite"),
        (lambda text: None, [0, 0], "The reward for .* is 'None'"),
        (3, [0, 0], "a function from text"),
    ],
)
def test_bad_input(reward, action, message):
    with pytest.raises(ArielError, match=message):
        SentenceEnv(ariel_core.load("abc", dim=2), reward).step(action)
