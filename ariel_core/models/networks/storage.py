"""From a model's files to a torch network, and back."""

from typing import Any

import torch
from torch.overrides import TorchFunctionMode

from ariel_core.errors import ArielError
from ariel_core.models.card import Card
from ariel_core.models.folder import WEIGHTS, ModelFiles
from ariel_core.models.networks.layers import Network


class _Unfilled(TorchFunctionMode):
    """Skips random initialisation, which on the meta device imports a second's worth of torch."""

    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func.__name__ in ("normal_", "uniform_", "kaiming_uniform_"):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **(kwargs or {}))


def read_network(files: ModelFiles) -> Network:
    """Return the stored network, in float32 and ready to run."""
    card = files.card
    # A shape costs no memory until weights of that size turn up.
    with torch.device("meta"), _Unfilled():
        network = card.shape.build(len(card.vocabulary.build().labels), card.max_length)
    sizes = {name: tuple(blank.shape) for name, blank in network.state_dict().items()}
    stored = files.tensors(sizes, tallies=dict(network.named_buffers()))
    tensors = {
        name: torch.tensor(stored[name], dtype=blank.dtype if blank.is_floating_point() else None)
        for name, blank in network.state_dict().items()
    }
    network.load_state_dict(tensors, assign=True)
    if fault := network.fault():
        raise ArielError(f"{WEIGHTS} {fault}")
    return network.eval().requires_grad_(False)


def files_of(card: Card, network: Network) -> ModelFiles:
    """Return a network's files, in float16. Indexes stay integers, which may pass 2,048."""
    tensors = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).numpy()
        for name, tensor in network.state_dict().items()
    }
    return ModelFiles.of(card, tensors)
