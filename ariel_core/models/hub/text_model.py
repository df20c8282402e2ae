"""A hub model under a prompt: a text to continue, or messages to reply to."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from ariel_core.coding import weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.errors import ArielError, Message, Option, warn
from ariel_core.models.card import fingerprint_of
from ariel_core.models.hub.chat import chat_tokens, special_token_in
from ariel_core.models.hub.language import Continuations, Pretrained
from ariel_core.models.hub.options import HubOptions
from ariel_core.models.hub.subwords import Subwords
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.text.messages import check_messages
from ariel_core.text.vocabulary import check_text

USUAL_LENGTH = 256
MOST_PROMPT = 512  # tokens: each is carried along by every row of every step


@dataclass(frozen=True, eq=False, kw_only=True)
class HubModel(TextModel):
    """Its network reads a prompt in one pass, and its length limit counts only what follows."""

    vocabulary: Subwords
    continuations: Continuations
    options: HubOptions
    is_reply: bool
    borders: ClassVar[Literal[1, 2]] = 2  # `earlier.py` has version 1

    def continued(self, prompt: Prompt, max_tokens: int | None) -> "HubModel":
        pretrained, is_reply = self.continuations.pretrained, self.is_reply
        if isinstance(prompt, str):
            if prompt and not self.prompt and self.takes_chat:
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
                "model has seldom seen this, and usual texts will be unlikely. Leave it out."
            )
        model = hub_model(pretrained, self.options, tokens, is_reply, max_tokens)
        return replace(model, as_given=(*self.as_given, prompt))

    def reshaped(self, shaping: Shaping) -> TextModel:
        plain = self.plain
        assert isinstance(plain, HubModel)
        if shaping == PLAIN:
            return plain
        model = replace(plain.continuations, shaping=shaping)
        digest, dash, markers = plain.fingerprint.partition("-")  # see `hub_model`
        return replace(
            plain,
            model=model,
            continuations=model,
            fingerprint=fingerprint_of(digest, *self._hashed(shaping)) + dash + markers,
            shaping=shaping,
            before_shaping=plain,
        )

    def _hashed(self, shaping: Shaping) -> list[object]:
        """Return what a reshaping adds to the fingerprint, with the version where that matters."""
        if shaping.temperature == 1 and not self.continuations.pretrained.other_ends:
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
    usual = () if is_reply else (pretrained.begin,)
    start = usual if options.start_token or is_reply or not prompt else pretrained.before_text
    context, stop = (*start, *prompt), options.stop_at_sentence_end
    if pretrained.network.config.is_encoder_decoder and not is_reply:  # it reads a whole text
        context = (*pretrained.before_text, *prompt, *pretrained.after_text) or usual
    places = getattr(pretrained.network.config, "max_position_embeddings", None) or 10**6
    most = min(MOST_PROMPT, places - 1 - len(start))
    if len(prompt) > most:
        raise ArielError(f"It has {len(prompt):,} tokens, and the limit is {most}. Shorten it.")
    max_length = min(max_tokens or USUAL_LENGTH, places - len(context))
    model = Continuations(pretrained, context, stop, max_length)
    facts = [pretrained.digest, weights.GRID, weights.TOP, max_length, prompt, stop]
    if is_reply:
        facts.append(pretrained.other_ends)
    elif pretrained.other_ends:
        facts.append({"ends": pretrained.other_ends})
    if start != usual:
        facts.append({"start": start})
    past_the_end = "it runs past the end of a sentence. Shorten it, or turn off stopping there."
    return HubModel(
        model=model,
        vocabulary=pretrained.vocabulary.after_a_prompt() if prompt else pretrained.vocabulary,
        fingerprint=fingerprint_of(*facts) + _other_markers(pretrained, is_reply),
        name=pretrained.name,
        revision=pretrained.revision,
        is_slow=True,
        takes_chat=bool(pretrained.tokeniser.chat_template),
        why_no_box=past_the_end if stop else "",
        prompt=prompt,
        max_tokens=max_tokens,
        continuations=model,
        options=options,
        is_reply=is_reply,
    )


def _other_markers(pretrained: Pretrained, is_reply: bool) -> str:
    """The begin and end tokens, unless they are the configuration's. A reply has no begin token."""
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
    return Message(cause, " For a reply, ", chat, ".")
