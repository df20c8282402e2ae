"""The options of `load` that only a hub model takes. Reading them needs no `transformers`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from ariel_core.errors import ArielError, check_flag, quoted


@dataclass(frozen=True)
class HubOptions:
    stop_at_sentence_end: bool = False
    start_token: bool | None = None
    template_options: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def checked(
        cls, stop_at_sentence_end: object, start_token: object, template_options: object
    ) -> Self:
        stop = check_flag(stop_at_sentence_end or False, "stop_at_sentence_end")
        start = None if start_token is None else check_flag(start_token, "start_token")
        try:
            options = json.loads(json.dumps(template_options or {}, allow_nan=False))
        except (TypeError, ValueError):
            options = None
        if not isinstance(options, dict):
            raise ArielError(
                'The template options are a dict of plain values, such as {"enable_thinking": '
                f"False}}, not {quoted(template_options)}."
            )
        return cls(stop, start, options)

    @property
    def changed(self) -> dict[str, Any]:
        """The options that are not at their defaults, by their names in `load`."""
        return {
            name: value
            for name, value in vars(self).items()
            if value != vars(DEFAULT_OPTIONS)[name]
        }

    def require_defaults(self) -> None:
        """Refuse the options for any other model. Each of those always has its start token."""
        abilities = {
            "stop_at_sentence_end": "stops at a sentence's end",
            "start_token": "can do without its start token",
            "template_options": "has a chat template",
        }
        for name, value in self.changed.items():
            if (name, value) != ("start_token", True):
                raise ArielError(f"Only a hub model {abilities[name]}. Leave that option out.")


DEFAULT_OPTIONS = HubOptions()
