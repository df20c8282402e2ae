"""The published metrics, as pure functions of sentences. Shares are percentages."""

from collections.abc import Callable, Collection, Container, Sequence

from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.grammars.toy.sets import is_biased

Scores = dict[str, float]


def _percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


def variety(samples: Sequence[str], seen: Collection[str], words: Collection[str]) -> Scores:
    """VC, the vocabulary's words that were seen, and U, distinct samples over all."""
    return {
        "VC": _percent(len(set(words) & set(seen)), len(words)),
        "U": _percent(len(set(samples)), len(samples)),
    }


def toy_generation(samples: Sequence[str], train: Container[str]) -> Scores:
    """GC, the adjective counts that occur, and the scores of any grammar."""
    counts = {text: adjective_count(text.split()) for text in set(samples)}
    coverage = {"GC": _percent(len(set(counts.values()) - {None}), 4)}
    return coverage | judged_generation(samples, train, lambda text: counts[text] is not None)


def judged_generation(
    samples: Sequence[str], train: Container[str], judge: Callable[[str], bool]
) -> Scores:
    """V, distinct grammatical samples over all; and novelty, the share of those that are new."""
    valid = list(filter(judge, set(samples)))
    return {
        "V": _percent(len(valid), len(samples)),
        "novelty": _percent(sum(text not in train for text in valid), len(valid)),
    }


def human_generation(samples: Sequence[str], train: Container[str]) -> Scores:
    """With no grammar to ask, a distinct sample is valid if it is in the training set."""
    distinct = set(samples)
    validity = _percent(sum(text in train for text in distinct), len(distinct))
    return {"validity": validity, "novelty": 100 - validity}


def exact(originals: Sequence[str], copies: Sequence[str]) -> float:
    return _percent(sum(a == b for a, b in zip(originals, copies, strict=True)), len(originals))


def toy_soundness(copies: Sequence[str]) -> Scores:
    """GA, the reconstructions that parse, and BA, those that also respect the bias."""
    parsed = [words for words in map(str.split, copies) if adjective_count(words) is not None]
    return {
        "BA": _percent(sum(map(is_biased, parsed)), len(copies)),
        "GA": _percent(len(parsed), len(copies)),
    }
