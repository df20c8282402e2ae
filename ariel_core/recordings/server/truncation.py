"""Whether a server has cut its lists short, and scaled up what is left, before it reports them."""

from collections.abc import Sequence

from ariel_core.recordings.server.replies import Listed

_ROUNDING = 1e-4


def look_truncated(lists: Sequence[Listed], follow_samplers: bool) -> bool:
    """Return whether these lists of next tokens bear the marks of a sampler such as top-k.

    Truncated lists always add up to 1, but so do those of a tiny language. So a second mark is
    needed: the lists are known to come after the samplers, or top-k has left its one length.
    A single list is no evidence of that, and counts only if it is so short that the error would be
    large.

    >>> a, b, c = ("a", 0.5), ("b", 0.5), ("c", 0.5)
    >>> look_truncated([[a, b], [a, c]], False), look_truncated([[a, b], [b, a]], False)
    (True, False)
    """
    shares = [[share for _, share in listed if share > 0] for listed in lists]
    if any(sum(each) < 1 - _ROUNDING for each in shares):
        return False
    longest = max(map(len, shares))
    if all(min(each) < 2 * _ROUNDING for each in shares if len(each) == longest):
        return False  # the model is so sure that a tail would not show
    tokens = {frozenset(token for token, share in listed if share > 0) for listed in lists}
    if len(tokens) == 1:
        return False  # every list is the whole vocabulary
    choices = [each for each in tokens if len(each) > 1] or list(tokens)
    has_one_length = len({len(each) for each in shares if len(each) > 1}) <= 1
    has_zeros = any(share == 0 for listed in lists for _, share in listed)
    return follow_samplers or (has_one_length and (len(choices) > 1 or has_zeros or longest <= 2))
