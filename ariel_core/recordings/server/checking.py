"""A server that is checked before it is trusted, and with every answer after that.

What a server lists while it writes a reply is the truth, since no text has passed between us and
the model. So it writes a few replies, and is then sent each of their prefixes as a recording would
send it. The two lists must agree. `labels.py` checks the tokens' texts against the same replies.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from itertools import count
from statistics import mean, median
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from ariel_core.recordings.making.source import Unfit
from ariel_core.recordings.server.client import Failed, Rejected
from ariel_core.recordings.server.labels import END_TEXT, Labels, is_blank
from ariel_core.recordings.server.replies import (
    Listed,
    Reply,
    Token,
    count_possible,
    distance,
    text_of,
)
from ariel_core.recordings.server.routes import Route, SentPrefix, forcing
from ariel_core.recordings.server.truncation import look_truncated

T = TypeVar("T")
NextTokens = dict[Token, float]  # each label is the token's true text

_REPLIES, _LENGTH = 8, 8  # written in each round of the check, and their tokens
_COMPARED = 24  # prefixes
# Total variations between two lists for one prefix. A network's answer depends on its batch.
_SAME, _TYPICAL_NOISE, _MOST_NOISE = 0.002, 0.03, 0.1
# A token whose meaning is open is drawn for until it was due so many times, unless it is rare.
_DUE, _RARE = 8, 0.02
_ALWAYS = 40  # draws that are all alike, after which a server is taken not to draw at random
_TRIES = 16  # for a list, which some servers leave out when they draw the end or half a character


class Misread(Unfit):
    """The server does not go on from a prefix as it does when it has written that itself."""


class _Comparison(NamedTuple):
    """A prefix that the server wrote, and was then sent."""

    prefix: SentPrefix
    written: Listed
    asked: Listed
    surplus: int | None  # the tokens that the server read beyond those that were meant

    @property
    def distance(self) -> float:
        return distance(self.written, self.asked)


class CheckedServer:
    def __init__(self, route: Route, parallel: int, sends_prefixes: bool, is_chat: bool) -> None:
        """Check the server on this route, and raise `Unfit` if it would be recorded wrongly."""
        self.route, self._parallel, self._is_chat = route, parallel, is_chat
        self._labels, self._lock = Labels(are_text=route.is_by_ids), Lock()
        self._written: dict[SentPrefix, Listed] = {}
        self._listed = lru_cache(2048)(self._list)
        self._stops: list[SentPrefix] = []  # after which a reply has stopped
        self._hot: dict[str, float] = {}  # a temperature that changes the draw and not the list
        self._has_count = False  # whether its count of the tokens that it read can be trusted
        self._has_shown_choice = True  # else only lists with no choice could be compared
        self._keeps_start = route.is_by_ids or not is_chat  # a template may trim a reply's start
        self.model: str | None = None  # the name under which it answers
        self.ends = 1  # the most end tokens that one list has had

        route.negotiate()
        replies = self._write([()] * _REPLIES)
        firsts = [reply for reply in [*replies, self._first(())] if reply and reply.listed]
        if not firsts:
            raise Unfit(
                "This server gives no log probabilities of its likeliest tokens (top_logprobs), "
                "and a recording is made of those."
            )
        self._written[()], self._tokens_in_prompt = firsts[0].listed, firsts[0].tokens_read
        self._noise = max(distance(reply.listed, firsts[0].listed) for reply in firsts)
        if self._noise > _MOST_NOISE:
            raise Unfit("This server gives other probabilities each time that it is asked.")
        self._is_random = len({reply.text for reply in replies}) > 1
        follows_samplers = self._try_temperature()
        route.drops_first_space = is_chat and self._drops_first_space(firsts)
        if sends_prefixes:
            self._compare()
            for _ in range(2):  # a server that always draws the likeliest token shows little else
                self._write(self._unwritten())
        self._check_truncation(follows_samplers)
        if sends_prefixes:
            self.map(lambda prefix: self._settle(prefix, self._written[prefix]), self._shortest())
            self._check_ends()

    def map(self, function: Callable[[Any], T], items: Iterable[Any]) -> list[T]:
        pool = ThreadPoolExecutor(self._parallel)
        try:
            return list(pool.map(function, items))
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def after(self, prefix: SentPrefix) -> NextTokens:
        """Return the probabilities of the next tokens that are known. It may be none of them."""
        listed = [(token, share) for token, share in self._listed(prefix) if share > 0]
        blanks = self._settle(prefix, listed)
        shares: NextTokens = {}
        ends = 0
        for token, share in sorted(listed, key=lambda pair: pair[1]):
            if is_blank(token) and (self._is_random or share in blanks):
                piece = blanks.get(share)
            elif prefix and self._may_lack_a_space(token):
                piece = None
            else:
                piece = self._labels.use(token)
            if piece == END_TEXT:
                ends += 1
                shares[Token(END_TEXT)] = shares.get(Token(END_TEXT), 0) + share
            elif piece is not None:  # of two tokens with one text, only the likelier can be sent
                shares[self._sent(token, piece)] = share
        with self._lock:
            self.ends = max(self.ends, ends)
        return shares

    def _may_lack_a_space(self, token: Token) -> bool:
        """Return whether a token was never written, and nothing else vouches for its label."""
        return not self._has_count and self._labels.is_open(token)

    # Asking

    def _sent(self, token: Token, piece: bytes) -> Token:
        return Token(piece, token.id if self.route.is_by_ids else None)

    def _ask(self, prefix: SentPrefix, length: int, seed: int = 0, **settings: Any) -> Reply:
        reply = self.route.ask(prefix, length, seed, **settings)
        with self._lock:
            self.model = self.model or reply.model
            if reply.model not in (None, self.model):
                raise Unfit("This server answers with one model, and then with another.")
            self._labels.learn(reply)
        return reply

    def _first(self, prefix: SentPrefix) -> Reply | None:
        """Ask for the list after a prefix. Return None if the server will not give one."""
        with suppress(Rejected):
            for seed in range(_TRIES):
                if (reply := self._ask(prefix, 1, seed, **(self._hot if seed else {}))).listed:
                    return reply
        return None

    def _list(self, prefix: SentPrefix) -> Listed:
        """Return the list after just these tokens, or [] if the server may have read others."""
        if prefix in self._written:
            return self._written[prefix]
        if not self._can_send(prefix) or (self._starts_oddly(prefix) and not self._keeps_start):
            return []
        if not (reply := self._first(prefix)):
            return []
        if self._has_count:
            return reply.listed if self._surplus(prefix, reply) == 0 else []
        if not self._has_shown_choice and _has_choice(reply.listed):
            return []
        if self._ends_in_space(prefix):  # with no count, only the answer shows that it was trimmed
            trimmed = self._first((Token(text_of(prefix).rstrip()),))
            if not trimmed or distance(trimmed.listed, reply.listed) < _MOST_NOISE:
                return []
        return reply.listed

    def _surplus(self, prefix: SentPrefix, reply: Reply) -> int | None:
        if not (reply.tokens_read and self._tokens_in_prompt):
            return None
        return reply.tokens_read - self._tokens_in_prompt - len(prefix)

    def _can_send(self, prefix: SentPrefix) -> bool:
        """Return whether a prefix survives as text: whole characters, and no tokens that merge."""
        if self.route.is_by_ids:
            return True
        if text_of(prefix).decode(errors="replace").encode() != text_of(prefix):
            return False
        if len(prefix) < 2:
            return True
        siblings = [self._labels.piece(token) or b"" for token, _ in self._listed(prefix[:-2])]
        longer = tuple(piece for piece in siblings if len(piece) > len(prefix[-2].label))
        return not text_of(prefix[-2:]).startswith(longer)

    def _starts_oddly(self, prefix: SentPrefix) -> bool:
        return bool(prefix) and text_of(prefix)[:1].isspace() != self.route.drops_first_space

    def _ends_in_space(self, prefix: SentPrefix) -> bool:
        return not self.route.is_by_ids and text_of(prefix)[-1:].isspace()

    def _settle(self, prefix: SentPrefix, listed: Listed) -> dict[float, bytes | None]:
        """Make the server write those listed tokens whose meaning is open, if it will.

        A blank label may mean something else each time. So return, by its probability, the piece
        of each blank token that was written here.
        """
        labels, blanks = self._labels, dict[float, bytes | None]()
        for token, _ in listed:
            if self.route.is_by_ids and token.id is not None and labels.is_open(token):
                with suppress(Rejected):
                    self._ask(prefix, 2, **forcing(token.id))
        texts: set[str] = set()
        for seed in count():
            waiting = [
                (token, share)
                for token, share in listed
                if labels.is_open(token) and share >= _RARE and seed * share < _DUE
                if not (is_blank(token) and share in blanks)
            ]
            if not waiting or (seed == _ALWAYS and not self._is_random):
                break
            if not (reply := self._draw(prefix, 2, seed)):
                continue
            texts.add(reply.text)
            self._is_random = self._is_random or len(texts) > 1
            if reply.has_stopped and not reply.positions:
                if (end := labels.learn_from_silence(listed)) and is_blank(end[0]):
                    blanks[end[1]] = END_TEXT
            elif reply.positions and is_blank((drawn := reply.positions[0]).token):
                has_ended = reply.has_stopped and len(reply.positions) == 1
                for token, share in waiting:
                    if is_blank(token) and abs(share - drawn.share) < _SAME + self._noise:
                        blanks[share] = END_TEXT if has_ended else None
        return {share: piece for share, piece in blanks.items() if _is_alone(share, listed)}

    def _draw(self, prefix: SentPrefix, length: int, seed: int) -> Reply | None:
        """Let the server write freely. llama.cpp answers 500 if that gives no whole characters."""
        if not self._can_send(prefix):
            return None
        try:
            return self._ask(prefix, length, seed)
        except Failed as error:
            if isinstance(error, Rejected) or error.status == HTTPStatus.INTERNAL_SERVER_ERROR:
                return None
            raise

    # The check

    def _write(self, prefixes: list[SentPrefix]) -> list[Reply]:
        """Let the server write a reply after each prefix, and keep its lists along the way."""
        drawn = self.map(lambda pair: self._draw(pair[1], _LENGTH, pair[0]), enumerate(prefixes))
        for prefix, reply in zip(prefixes, drawn, strict=True):
            for token, _, listed in reply.positions if reply else ():
                if listed:
                    self._written.setdefault(prefix, listed)
                piece = self._labels.piece(token)
                if not (piece and token in dict(listed)):
                    break
                prefix = (*prefix, self._sent(token, piece))
            if reply and reply.has_stopped:
                self._stops.append(prefix)
        return [reply for reply in drawn if reply]

    def _shortest(self) -> list[SentPrefix]:
        """Return the shortest prefixes that the server has written, the empty one first."""
        return sorted(self._written, key=len)[:_COMPARED]

    def _unwritten(self) -> list[SentPrefix]:
        """Return the likeliest prefixes that branch off from what the server has written."""
        likelihoods: dict[SentPrefix, float] = {(): 1.0}
        for prefix, listed in sorted(self._written.items(), key=lambda pair: len(pair[0])):
            for token, share in listed:
                if piece := self._labels.piece(token):
                    longer = (*prefix, self._sent(token, piece))
                    likelihoods[longer] = likelihoods.get(prefix, 0) * share
        branches = [each for each, p in likelihoods.items() if p and each not in self._written]
        likeliest = sorted(branches, key=likelihoods.__getitem__, reverse=True)[: _REPLIES // 2]
        return [each for each in likeliest if self._listed(each)]

    def _try_temperature(self) -> bool:
        """Return whether a temperature changes the lists. If not, keep a high one for drawing."""
        for temperature in (8, 2):
            if (reply := self.route.attempt(temperature=temperature)) and reply.listed:
                if distance(reply.listed, self._written[()]) > _SAME + 3 * self._noise + 0.02:
                    return True
                self._hot = {"temperature": temperature}
                break
        return False

    def _drops_first_space(self, replies: list[Reply]) -> bool:
        """Return whether nearly every reply's first token has a space that its text lacks."""
        pieces = [(self._labels.piece(token), share) for token, share in self._written[()]]
        spaced = sum(share for piece, share in pieces if piece and piece.startswith(b" "))
        are_spaced = spaced > 0.9 * sum(share for piece, share in pieces if piece)
        return are_spaced and not any(each.begun or each.text.startswith(" ") for each in replies)

    def _comparison(self, prefix: SentPrefix) -> _Comparison | None:
        if not (self._can_send(prefix) and (reply := self._first(prefix))):
            return None
        written = self._written.get(prefix, [])
        return _Comparison(prefix, written, reply.listed, self._surplus(prefix, reply))

    def _compare(self) -> None:
        """Send the server prefixes that it has written, and find out what can be trusted."""
        found = [each for each in self.map(self._comparison, self._shortest()[1:]) if each]
        same = _SAME + 3 * self._noise
        odd = [each for each in found if self._starts_oddly(each.prefix)]
        if odd and all(each.distance < (same if each.surplus else _MOST_NOISE) for each in odd):
            self._keeps_start = True
        usable = [
            each
            for each in found
            if self._keeps_start or not self._starts_oddly(each.prefix)
            if not self._ends_in_space(each.prefix)
        ]
        if not usable:
            self._trust_only_the_count(found)
            return
        counted = [each for each in usable if each.surplus == 0]
        are_same = all(each.distance <= min(same, _MOST_NOISE) for each in usable)
        self._has_count = bool(counted) and not (are_same and len(counted) <= len(usable) / 2)
        if self._has_count:
            unsure = [each.distance for each in counted if _has_choice(each.written)]
            agree = max(each.distance for each in counted) < _MOST_NOISE
            agree = agree and median(unsure or [0]) < _TYPICAL_NOISE
        else:  # tokens that it adds would not show where the model has no choice
            adds = all((each.surplus or 0) > 0 for each in usable)
            self._has_shown_choice = any(_has_choice(each.written) for each in usable)
            agree = are_same and (self._has_shown_choice or not adds)
        if not agree:
            raise self._misread(usable)

    def _trust_only_the_count(self, found: list[_Comparison]) -> None:
        """Check, with no lists to compare, that the server counts a sent token as one more."""
        self._has_count = True
        if firsts := [(token,) for token in self.after(()) if token.label][:_REPLIES]:
            asked = [each for each in self.map(self._comparison, firsts) if each]
            if not any(each.surplus == 0 for each in asked):
                raise self._misread(found)

    def _misread(self, found: list[_Comparison]) -> Misread:
        """Return the refusal of a server that fails the comparison, with what was seen."""
        if not found:
            return Misread(
                "This server does not show that it goes on from the beginning of a text as it "
                "would if it had written that itself."
            )
        anew = mean(distance(each.asked, self._written[()]) for each in found)
        if self._is_chat and anew < mean(each.distance for each in found):
            return Misread("This server starts a new turn where it should continue a begun reply.")
        worst = max(found, key=lambda each: each.distance)
        seen = f"its probabilities differ by {worst.distance:.0%} from those that it wrote with"
        if worst.surplus:
            seen += f", and its count of tokens by {worst.surplus}"
        cause = " Its chat template may add to a begun reply, such as an empty think block."
        return Misread(
            f"When this server is sent the beginning of its own text, {seen}."
            + (cause if self._is_chat else "")
        )

    def _check_truncation(self, follows_samplers: bool) -> None:
        """Refuse a server that truncates its lists. One that heeds `top_k` has it switched off."""
        probe = self.route.attempt(top_k=1)
        if probe and count_possible(probe.listed) == 1 < count_possible(self._written[()]):
            return
        if look_truncated(list(self._written.values()), follows_samplers and bool(probe)):
            raise Unfit(
                "This server's listed tokens always add up to 1, as if it applied a top-k or the "
                "like before it reports, and that cannot be switched off from here. Start it "
                "without the model's own sampling settings."
            )

    def _check_ends(self) -> None:
        for prefix in dict.fromkeys(self._stops):
            if not self._labels.ends:
                self.after(prefix)
        if self._stops and not self._labels.ends:
            raise Unfit(
                "This server does not show which of its tokens ends a reply, so none would finish."
            )


def _has_choice(listed: Listed) -> bool:
    return max(share for _, share in listed) < 0.95


def _is_alone(share: float, listed: Listed) -> bool:
    """Return whether a probability tells one blank token from all the others in a list."""
    return sum(is_blank(token) and abs(p - share) < 2 * _SAME for token, p in listed) == 1
