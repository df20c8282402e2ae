"""A run's weights, optimiser moments and progress, in one safetensors file."""

from pathlib import Path

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from ariel_core.errors import ArielError
from ariel_core.files import require_room_for, write_atomically
from ariel_core.training.schedule import History


class Checkpoint:
    def __init__(self, folder: Path, run: str) -> None:
        """Make one beside a model's folder. Only a `run` with the same digest may resume it."""
        self.path, self.run = Path(f"{folder.resolve()}.checkpoint"), run
        require_room_for(self.path)
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def save(self, network: nn.Module, optimiser: torch.optim.Optimizer, history: History) -> None:
        tensors = {f"network/{name}": value for name, value in network.state_dict().items()}
        for index, moments in optimiser.state_dict()["state"].items():
            tensors |= {f"{index}/{name}": value for name, value in moments.items()}
        tensors = {name: value.cpu().clone() for name, value in tensors.items()}
        metadata = {"run": self.run, "history": history.model_dump_json()}
        write_atomically(self.path, safetensors.torch.save(tensors, metadata))

    def restore(self, network: nn.Module, optimiser: torch.optim.Optimizer) -> History:
        """Load the saved state and return its history, which is empty if nothing was saved."""
        if not self.path.exists():
            return History()
        way_out = f"Delete {self.path} to start afresh, or choose another folder."
        groups: dict[str, dict[str, torch.Tensor]] = {}
        try:
            with safe_open(self.path, "pt") as file:
                metadata = file.metadata() or {}
                for key in file.keys():  # noqa: SIM118 (not a dict)
                    group, _, name = key.partition("/")
                    groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
        except SafetensorError as error:
            raise ArielError(f"The checkpoint is damaged ({error}). {way_out}") from error
        if metadata.get("run") != self.run:
            raise ArielError(f"The checkpoint is of other data or other settings. {way_out}")
        network.load_state_dict(groups.pop("network"))
        moments = {int(index): group for index, group in groups.items()}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": moments})
        return History.model_validate_json(metadata["history"])
