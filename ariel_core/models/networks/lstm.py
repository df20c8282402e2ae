"""AriEL's published language model in torch: an embedding, one LSTM layer, and an output head."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ariel_core.coding.arrays import Floats
from ariel_core.models.folder import ModelFiles, Tensors
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.layers import Batch, Network, initialise
from ariel_core.models.networks.storage import read_network


class Head(nn.Module):
    """Called on hidden states (rows, hidden), a head gives logits (rows, vocabulary)."""

    def nats(self, hidden: Tensor, targets: Tensor) -> Tensor:
        """The summed cross-entropy. A head may know a cheaper way to it than through the logits."""
        return cross_entropy(self(hidden), targets, reduction="sum")


class Softmax(nn.Linear, Head):
    """One vector a word. The logits of all contexts together have no more rank than `hidden`."""


class Lstm(Network):
    def __init__(self, shape: LstmShape, vocabulary_size: int, head: Callable[[], Head]) -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary_size, shape.embedding)
        self.lstm = nn.LSTM(shape.embedding, shape.hidden, batch_first=True)
        self.dropout = nn.Dropout(shape.dropout)
        self.output = head()
        initialise(self)

    def read(self, batch: Batch) -> Tensor:
        """Return the hidden state before each target that is no padding: (targets, hidden)."""
        hidden, _ = self.lstm(self.dropout(self.embed(batch.inputs)))
        kept: Tensor = self.dropout(hidden[batch.mask])
        return kept

    def loss(self, batch: Batch, progress: float) -> Tensor:
        return self.output.nats(self.read(batch), batch.targets[batch.mask])

    def advance(self, state: Tensor | None, tokens: Tensor) -> Tensor:
        """Read one token a row. The state is (rows, 2, hidden): the hidden state, then the cell."""
        before = None
        if state is not None:  # CUDA's LSTM takes only contiguous states
            before = state[None, :, 0].contiguous(), state[None, :, 1].contiguous()
        _, (hidden, cell) = self.lstm(self.embed(tokens)[:, None], before)
        return torch.stack([hidden[0], cell[0]], dim=1)

    def step(self, state: Tensor | None, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Return logits (rows, vocabulary) for what follows the tokens, and the state."""
        state = self.advance(state, tokens)
        return self.output(state[:, 0]), state


def read_lstm(files: ModelFiles | None) -> Lstm | None:
    """Return the network of a stored model, if that is an LSTM with any head."""
    network = read_network(files) if files and files.weights else None
    return network if isinstance(network, Lstm) else None


class ExactHead:
    """Any stored head in float64, as a function on NumPy's arrays."""

    def __init__(self, files: ModelFiles) -> None:
        self._files, self._network = files, read_network(files)
        self._head = self._network.get_submodule("output").double()

    def __reduce__(self) -> tuple[type, tuple[ModelFiles]]:
        """Pickle the files' bytes, since torch would send its tensors through shared memory."""
        return ExactHead, (self._files,)

    def tensors(self) -> Tensors:
        """Return the weights that come before the head."""
        named = self._network.named_parameters()
        return {name: x.numpy() for name, x in named if not name.startswith("output.")}

    def __call__(self, hidden: Floats) -> Floats:
        logits: Floats = self._head(torch.from_numpy(hidden)).numpy()
        return logits
