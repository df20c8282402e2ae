"""A network that speaks by pointing: its output is a point, and the space says what that means."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from ariel_core.coding.numbers import PointsLike
from ariel_core.errors import ArielError, quoted
from ariel_core.spaces.protocol import Matrix

if TYPE_CHECKING:  # torch is slow to import, and the lab's searches need none
    from torch import Tensor

STEPS = 1500
_THINNEST = 2.0**-60  # stands in for half a side that floats cannot tell from nothing


def box_loss(points: PointsLike, low: PointsLike, high: PointsLike) -> "Tensor":
    """Return how far a network's points lie from their boxes, whose corners `space.corners` gives.

    It is the mean, over all points and axes, of log(1 + relu(|point − centre| / half the side −
    1/2)). So it is zero in the middle half of a box, it counts distance in that box's own sides,
    and a box that cannot be reached pulls less and less. The result is a float64 scalar.
    """
    at = _as_tensor(points, "points")
    start, stop = (_as_tensor(corner, "corners").to(at.device) for corner in (low, high))
    if not (at.shape == start.shape == stop.shape and at.numel()):
        shapes = ", ".join(str(tuple(each.shape)) for each in (at, start, stop))
        raise ArielError(
            f"The points and the two corners must have one shape, (n, dim), and not {shapes}."
        )
    if not (start <= stop).all():
        raise ArielError("A low corner lies above its high one. Give them as `corners` does.")
    distances = (at - (start + stop) / 2).abs() / ((stop - start) / 2).clamp(min=_THINNEST)
    return (distances - 0.5).relu().log1p().mean()


def _as_tensor(values: object, what: str) -> "Tensor":
    """Convert to float64, since a box can be far thinner than a step of float32."""
    import torch

    try:
        return torch.as_tensor(values, dtype=torch.float64)
    except (TypeError, ValueError, RuntimeError):
        raise ArielError(
            f"Give the {what} as a tensor or an array, not {quoted(values)}."
        ) from None


def learn(
    inputs: Matrix,
    targets: Matrix,
    loss: Callable[["Tensor"], "Tensor"] | None,
    hidden: int,
    rate: float,
    seed: int,
    steps: int = STEPS,
) -> Iterator[Matrix]:
    """Train a network, and yield the points of all the inputs before each step and after the last.

    It learns from the first inputs, one for each target. `loss` takes their points; without one it
    is the squared error. The network has one `hidden` layer of so many units, or none. On each axis
    its output is scaled to the targets' spread, and its rate falls to a ten-thousandth, since a box
    may be that thin.
    """
    import torch
    from torch import nn

    x, y = torch.from_numpy(inputs), torch.from_numpy(targets)
    mean, spread = y.mean(dim=0), y.std(dim=0)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        first = [nn.Linear(x.shape[1], hidden), nn.Tanh()] if hidden else []
        network = nn.Sequential(*first, nn.Linear(hidden or x.shape[1], y.shape[1])).double()
    optimiser = torch.optim.Adam(network.parameters(), rate, fused=True)
    for step_rate in np.geomspace(rate, rate / 10_000, steps).tolist():
        points = mean + spread * network(x)
        yield points.detach().numpy()
        taught = points[: len(y)]
        error = loss(taught) if loss else ((taught - y) / spread.clamp(min=1e-9)).square().mean()
        optimiser.param_groups[0]["lr"] = step_rate
        optimiser.zero_grad()
        torch.autograd.backward(error)
        optimiser.step()
    yield (mean + spread * network(x)).detach().numpy()
