from itertools import product

import pytest
import torch

from ariel_core.coding import coder
from ariel_core.models.kinds.lstm import LstmShape


@pytest.fixture(scope="session")
def enumerable(exact_lstm):
    """Makes a random language of three words, with every sentence's exact probability."""

    def make(seed, longest=3, sharpness=4):
        torch.manual_seed(seed)
        network = LstmShape(embedding=4, hidden=4).build(4, longest).requires_grad_(False)
        network.output.weight *= sharpness
        network.output.bias[0] = -1
        model = exact_lstm(network, longest)
        language = [t for n in range(longest + 1) for t in product([1, 2, 3], repeat=n)]
        return model, {t: float(coder.encode(model, t, 1).volume) for t in language}

    return make
