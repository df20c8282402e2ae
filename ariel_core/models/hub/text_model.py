"""A hub model under a prompt: a text to continue, or messages to reply to."""

from dataclasses import dataclass

from ariel_core.coding import weights
from ariel_core.errors import ArielError, warn
from ariel_core.language.vocabulary import check_text
from ariel_core.models.card import fingerprint_of
from ariel_core.models.hub.chat import chat_tokens, special_token_in
from ariel_core.models.hub.language import Continuations, Pretrained
from ariel_core.models.text_model import Prompt, TextModel

USUAL_LENGTH = 256
MOST_PROMPT = 512  # tokens: each is carried along by every row of every step


@dataclass(frozen=True, eq=False, kw_only=True)
class HubModel(TextModel):
    """Its network reads a prompt in one pass, and its length limit counts only what follows."""

    continuations: Continuations

    def continued(self, prompt: Prompt, max_tokens: int | None) -> TextModel:
        before = self.continuations
        pretrained, is_reply = before.pretrained, before.is_reply
        if isinstance(prompt, str):
            if prompt and not self.prompt and self.takes_chat:
                warn(_hint(pretrained, prompt))
            tokens = (*self.prompt, *self.vocabulary.encode(check_text(prompt)))
        elif self.prompt:
            raise ArielError("This space already has one. Give all the messages in one list.")
        else:
            tokens, is_reply = chat_tokens(pretrained.tokeniser, prompt), True
        return hub_model(pretrained, before.stop, tokens, is_reply, max_tokens)


def hub_model(
    pretrained: Pretrained,
    stop: bool,
    prompt: tuple[int, ...] = (),
    is_reply: bool = False,
    max_tokens: int | None = None,
) -> HubModel:
    """A template brings its own first token. Plain text gets the one that begins a document."""
    context = prompt if is_reply else (pretrained.begin, *prompt)
    places = getattr(pretrained.network.config, "max_position_embeddings", None) or 10**6
    most = min(MOST_PROMPT, places - 1 - (len(context) - len(prompt)))
    if len(prompt) > most:
        raise ArielError(f"It has {len(prompt):,} tokens, and the limit is {most}. Shorten it.")
    max_length = min(max_tokens or USUAL_LENGTH, places - len(context))
    model = Continuations(pretrained, context, stop, max_length, is_reply)
    facts = [pretrained.digest, weights.GRID, weights.TOP, max_length, prompt, stop]
    past_the_end = "it runs past the end of a sentence. Shorten it, or turn off stopping there."
    return HubModel(
        model,
        pretrained.vocabulary.after_a_prompt() if prompt else pretrained.vocabulary,
        fingerprint_of(*facts, *[pretrained.other_ends] * is_reply),
        revision=pretrained.revision,
        is_slow=True,
        takes_chat=bool(pretrained.tokeniser.chat_template),
        why_no_box=past_the_end if stop else "",
        prompt=prompt,
        max_tokens=max_tokens,
        continuations=model,
    )


def _hint(pretrained: Pretrained, prompt: str) -> str:
    token = special_token_in(pretrained.tokeniser, prompt)
    reading = f"with {token} read as ordinary letters" if token else "often with nothing"
    return (
        f"This is a chat model. A plain prompt is only continued, {reading}. For a reply, give "
        'prompt=[{"role": "user", "content": "…"}], or add --chat to the command.'
    )
