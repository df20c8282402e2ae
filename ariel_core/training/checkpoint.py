"""A run's weights, optimiser moments and progress, in one safetensors file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import nn

from ariel_core.errors import ArielError
from ariel_core.files import require_room_for, write_atomically
from ariel_core.training.schedule import History


def _beside(folder: Path) -> Path:
    return Path(f"{folder.resolve()}.checkpoint")


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    run: str  # a digest of the data and the recipe: only the same run may resume

    @classmethod
    def beside(cls, folder: Path, run: str) -> Self:
        """Return the checkpoint of a run that will write this model folder."""
        path = _beside(folder)
        require_room_for(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        return cls(path, run)

    @staticmethod
    def history_beside(folder: Path) -> History:
        """Read how far the run that will write this folder had come at its last checkpoint."""
        path = _beside(folder)
        if not path.exists():
            return History()
        with safe_open(path, "pt") as file:
            return History.model_validate_json(file.metadata()["history"])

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
