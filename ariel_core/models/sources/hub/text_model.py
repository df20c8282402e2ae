"""A hub model under a prompt: a text to continue, or messages to reply to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ariel_core.coding.prefixes import NoBoxError, Weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.weights import GRID, TOP, heaviest_first
from ariel_core.errors import Advice, ArielError, Option, quoted, warn
from ariel_core.models.card import fingerprint_of
from ariel_core.models.effort import SLOW
from ariel_core.models.sources.hub.chat import chat_tokens, special_token_in
from ariel_core.models.sources.hub.continuations import Continuations, Pretrained
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.sources.hub.shares import can_share_passes, share_reader
from ariel_core.models.sources.hub.subwords import Subwords
from ariel_core.models.text_model import Prompt, ShareReader, TextModel
from ariel_core.text.messages import check_messages
from ariel_core.text.vocabulary import check_text

DEFAULT_LENGTH = 256
_OPENING_LENGTH = 16  # tokens
MOST_PROMPT = 512  # tokens: each is carried along by every row of every step


@dataclass(frozen=True, eq=False, kw_only=True)
class HubModel(TextModel):
    """A hub model under its prompt. The length limit counts only what follows the prompt."""

    model: Continuations
    vocabulary: Subwords
    options: HubOptions
    is_reply: bool
    as_given: tuple[Prompt, ...] = ()
    borders: ClassVar[Literal[1, 2]] = 2  # `first_borders.py` has version 1
    effort, is_hub_model = SLOW, True

    @property
    def revision(self) -> str | None:
        return self.model.pretrained.revision

    @property
    def prompt_parts(self) -> tuple[Prompt, ...]:
        return self.as_given

    def facts(self) -> dict[str, object]:
        return super().facts() | {"takesChat": bool(self.model.pretrained.tokeniser.chat_template)}

    @property
    def may_have_to_end(self) -> bool:
        return self.model.stop or self.shaping.truncates

    def can_share_passes(self, others: Sequence[TextModel]) -> bool:
        models = [other.model for other in others if isinstance(other, HubModel)]
        return len(models) == len(others) and can_share_passes([self.model, *models])

    def share_reader(self, languages: Sequence[TextModel]) -> ShareReader | None:
        return share_reader([each.model for each in languages if isinstance(each, HubModel)])

    def _greedy_token(self, tokens: list[int], weights: Weights) -> int:
        """Return the next token of a short text that starts with a word, not with a line break."""
        if tokens:
            return int(weights.argmax()) if len(tokens) < _OPENING_LENGTH else self.model.end
        ranked = (t for t in heaviest_first(weights, len(weights)) if t != self.model.end)
        words = (t for t in ranked if self.vocabulary.decode([t]).strip().isalpha())
        return next(words, self.model.end)

    def with_options(self, options: HubOptions) -> "HubModel":
        return hub_model(self.model.pretrained, options)

    def continued(self, prompt: Prompt, max_tokens: int | None) -> "HubModel":
        pretrained, is_reply = self.model.pretrained, self.is_reply
        if isinstance(prompt, str):
            if prompt and not self.prompt and pretrained.tokeniser.chat_template:
                warn(_hint(pretrained, prompt))
            tokens, last = (*self.prompt, *self.vocabulary.encode(check_text(prompt))), prompt
        elif self.prompt:
            raise ArielError("This space already has one. Give all the messages in one list.")
        else:
            prompt, is_reply = check_messages(prompt), True
            tokens = chat_tokens(pretrained.tokeniser, prompt, self.options.template_options)
            last = prompt[-1]["content"] if prompt[-1]["role"] == "assistant" else ""
        if last.endswith(" "):
            warn(
                "The prompt ends in a space. A word's token begins with its own space, so the "
                "model has seldom seen this, and ordinary texts will be unlikely. Leave it out."
            )
        model = hub_model(pretrained, self.options, tokens, is_reply, max_tokens)
        return replace(model, as_given=(*self.as_given, prompt))

    def _reshape(self, shaping: Shaping) -> tuple[Continuations, str]:
        digest, dash, markers = self.fingerprint.partition("-")  # see `hub_model`
        fingerprint = fingerprint_of(digest, *self._hashed(shaping)) + dash + markers
        return replace(self.model, shaping=shaping), fingerprint

    def _no_box(self, error: NoBoxError) -> ArielError:
        if self.shaping != PLAIN or not self.model.stop:
            return super()._no_box(error)
        return ArielError(
            f"{quoted(self.vocabulary.decode(error.tokens), 80)} has no box: it runs past the end "
            "of a sentence. Shorten it, or turn off stopping there."
        )

    def _hashed(self, shaping: Shaping) -> list[object]:
        """Return what a reshaping adds to the fingerprint, with the version where that matters."""
        if shaping.temperature == 1 and not self.model.pretrained.other_ends:
            return shaping.hashed
        return [*shaping.hashed, {"borders": self.borders}]


def hub_model(
    pretrained: Pretrained,
    options: HubOptions,
    prompt: tuple[int, ...] = (),
    is_reply: bool = False,
    max_tokens: int | None = None,
) -> HubModel:
    """Return the model of a prompt's continuations, or of the replies to a templated chat.

    A template brings its own first token, and a string gets what its tokeniser adds. With no prompt
    or with `start_token`, the text follows the token that begins a document.

    The fingerprint's digest covers the begin and end tokens that the configuration names. Where
    the tokeniser has others, they follow after a dash: stored points hold the digest, so it stays.
    """
    default_start = () if is_reply else (pretrained.begin,)
    start = (
        default_start if options.start_token or is_reply or not prompt else pretrained.before_text
    )
    context, stop = (*start, *prompt), options.stop_at_sentence_end
    if pretrained.network.config.is_encoder_decoder and not is_reply:  # it reads a whole text
        context = (*pretrained.before_text, *prompt, *pretrained.after_text) or default_start
    places = getattr(pretrained.network.config, "max_position_embeddings", None) or 10**6
    most = min(MOST_PROMPT, places - 1 - len(start))
    if len(prompt) > most:
        raise ArielError(f"It has {len(prompt):,} tokens, and the limit is {most}. Shorten it.")
    max_length = min(max_tokens or DEFAULT_LENGTH, places - len(context))
    model = Continuations(pretrained, context, stop, max_length)
    facts = [pretrained.digest, GRID, TOP, max_length, prompt, stop]
    if is_reply:
        facts.append(pretrained.other_ends)
    elif pretrained.other_ends:
        facts.append({"ends": pretrained.other_ends})
    if start != default_start:
        facts.append({"start": start})
    return HubModel(
        model=model,
        vocabulary=pretrained.vocabulary.after_a_prompt() if prompt else pretrained.vocabulary,
        fingerprint=fingerprint_of(*facts) + _other_markers(pretrained, is_reply),
        name=pretrained.name,
        prompt=prompt,
        max_tokens=max_tokens,
        options=options,
        is_reply=is_reply,
    )


def _other_markers(pretrained: Pretrained, is_reply: bool) -> str:
    """Return a fingerprint's suffix: the begin and end tokens, if not the configuration's."""
    config = pretrained.network.config
    begin, end = getattr(config, "bos_token_id", None), getattr(config, "eos_token_id", None)
    end = end[0] if isinstance(end, list) and end else end
    has_its_begin = is_reply or pretrained.begin == (end if begin is None else begin)
    is_as_named = has_its_begin and pretrained.end == end
    return "" if is_as_named else f"-{pretrained.begin}-{pretrained.end}"


def _hint(pretrained: Pretrained, prompt: str) -> str:
    token = special_token_in(pretrained.tokeniser, prompt)
    reading = f"with {token} read as ordinary letters" if token else "often with nothing"
    cause = f"This is a chat model. A plain prompt is only continued, {reading}."
    chat = Option("prompt", [{"role": "user", "content": "…"}])
    return Advice(cause, " For a reply, ", chat, ".")
