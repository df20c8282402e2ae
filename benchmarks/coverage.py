"""How often the 95% intervals of `probability` and `contrast` hold the truth, and their widths.

No truth comes from the estimator. It is worked out exactly for a Markov chain, and otherwise
counted in many plain samples. The method was chosen on other chains, words and seeds.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

import ariel_core
from ariel_core import ArielSpace
from ariel_core.probabilities.confidence import Interval
from ariel_core.probabilities.wording import percent
from benchmarks.tables import table

Rows = Iterator[list[str]]
Matrix = NDArray[np.float64]
SEEDS = range(100)
SAMPLES = 200_000


def _row(name: str, effort: str, truth: float, intervals: Sequence[Interval]) -> list[str]:
    held = sum(low - 1e-9 <= truth <= high + 1e-9 for low, high in intervals)
    width = median(high - low for low, high in intervals)
    return [name, effort, percent(truth), f"{held} of {len(intervals)}", percent(width)]


def _contains(name: str, space: ArielSpace, truths: dict[str, float], *budgets: int) -> Rows:
    """Yield a row for each word and budget. The words are asked for together, as a list."""
    for steps in budgets:
        runs = [
            ariel_core.probability(space, contains=[*truths], steps=steps, seed=s) for s in SEEDS
        ]
        for word, truth in truths.items():
            intervals = [run[word].interval for run in runs]
            yield _row(f"{name}: “{word}”", f"{steps:,} steps", truth, intervals)


def shipped() -> Rows:
    for name, words in [("toy", ["lamp", "blue"]), ("questions", ["the", "man", "dog"])]:
        space = ariel_core.load(name)
        assert isinstance(space, ArielSpace)
        texts = [set(re.findall(r"\w+", text)) for text in space.sample(SAMPLES, seed=1)]
        truths = {word: fmean(word in text for text in texts) for word in words}
        yield from _contains(name, space, truths, 2000, 20)


def _chain(size: int, seed: int, ending: float = 0.25) -> Matrix:
    """Return a Markov chain in which later words are rarer.

    It has a row after each word, then the first row; and a column for each word, then the end.
    """
    weights = np.random.default_rng(seed).random((size + 1, size)) ** 2 / np.arange(1, size + 1)
    shares = (1 - ending) * weights / weights.sum(axis=1, keepdims=True)
    return np.column_stack([shares, np.full(size + 1, ending)])


def _space(chain: Matrix, longest: int = 200) -> ArielSpace:
    rows, words = chain.tolist(), [f"w{i}" for i in range(len(chain) - 1)]
    return ariel_core.from_function(
        lambda prefix: rows[int(prefix[-1][1:]) if prefix else -1], words, max_length=longest
    )


def _reaches(chain: Matrix, word: int) -> float:
    """Return the probability that a text has a word, from the chain's linear equations."""
    going_on = chain.copy()
    going_on[:, [word, -1]] = 0
    return float(np.linalg.solve(np.eye(len(chain)) - going_on, chain[:, word])[-1])


def _with_a_trap(chain: Matrix, rate: float) -> Matrix:
    """Make the last word follow nearly only the one before it, which is rare, as in "hot dog"."""
    trap = chain.copy()
    trap[:, -3], trap[:, -2] = rate, 1e-5
    trap[-3, -2] = 100
    return np.asarray(trap / trap.sum(axis=1, keepdims=True))


def chains() -> Rows:
    chain = _chain(30, seed=1)
    truths = {f"w{i}": _reaches(chain, i) for i in (0, 4, 29)}
    yield from _contains("a chain", _space(chain), truths, 500, 20, 5)
    yield from _contains("a chain, cut off at 3 words", _space(chain, 3), truths, 100)
    space = _space(chain)
    runs = [
        ariel_core.probability(space, where=lambda text: "w4" in text.split(), steps=500, seed=seed)
        for seed in SEEDS
    ]
    yield _row("a chain: `where`", "500 steps", truths["w4"], [run.interval for run in runs])
    for rate in (0.001, 0.004, 0.008):
        trap = _with_a_trap(chain, rate)
        yield from _contains("a chain with a trap", _space(trap), {"w29": _reaches(trap, 29)}, 500)


def recordings() -> Rows:
    chain = _with_a_trap(_chain(30, seed=2), 0.001)
    space, words = _space(chain), {f"w{i}": _reaches(chain, i) for i in (0, 20, 29)}
    made = (ariel_core.record(space, steps=300, seed=seed, progress=False) for seed in SEEDS)
    runs = [ariel_core.probability(recording, contains=[*words]) for recording in made]
    for word, truth in words.items():
        intervals = [run[word].interval for run in runs]
        yield _row(f"a recorded chain: “{word}”", "300 steps", truth, intervals)


def _all_texts(chain: Matrix, longest: int) -> Matrix:
    """Return the probability of each text, and at the length limit of all that begins so."""
    texts, going_on = [chain[-1:, -1]], chain[-1:, :-1]
    for _ in range(longest - 1):
        texts.append((going_on * chain[:-1, -1]).ravel())
        going_on = (going_on[:, :, None] * chain[:-1, :-1]).reshape(-1, len(chain) - 1)
    return np.concatenate([*texts, going_on.ravel()])


def contrasts() -> Rows:
    chain = _with_a_trap(_chain(12, seed=3, ending=0.1), 0.005)
    rarely = chain.copy()
    rarely[-3] = chain[0]
    others = {"another chain": _chain(12, seed=4, ending=0.1), "a rare change": rarely}
    for name, other in others.items():
        truth = float(np.abs(_all_texts(chain, 6) - _all_texts(other, 6)).sum() / 2)
        a, b = _space(chain, 6), _space(other, 6)
        for n in (200, 24):
            intervals = [ariel_core.contrast(a, b, samples=n, seed=seed).interval for seed in SEEDS]
            yield _row(f"`contrast` with {name}", f"{n} samples", truth, intervals)


def _written(name: str, prompt: str, first: str, length: int) -> list[tuple[float, list[str]]]:
    """Return samples of `transformers` that begin with a token and that do not, with their shares.

    That share is exact. Counted, it would be too rough to judge bounds that are proven.
    """
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokeniser = AutoTokenizer.from_pretrained(name)
    network: Any = AutoModelForCausalLM.from_pretrained(name)
    start, (token,) = [tokeniser.bos_token_id, *tokeniser.encode(prompt)], tokeniser.encode(first)
    share = network(torch.tensor([start])).logits[0, -1].softmax(-1)[token].item()
    torch.manual_seed(1)

    def hundred(begun: list[int], **options: object) -> list[str]:
        tokens, most = torch.tensor([start + begun] * 100), len(start) + length
        written = network.generate(tokens, do_sample=True, top_k=0, max_length=most, **options)
        return list(tokeniser.batch_decode(written[:, len(start) :]))

    others = [text for _ in range(20) for text in hundred([], begin_suppress_tokens=[token])]
    return [(share, hundred([token])), (1 - share, others)]


def hub() -> Rows:
    """Check the sampling interval against what `transformers` writes before a limit of 6 tokens."""
    name, prompt, words = "distilbert/distilgpt2", "I went for a walk with my", ["dog", "the"]
    strata = _written(name, prompt, " dog", 6)
    space = ariel_core.load(f"hf:{name}", prompt=prompt, max_tokens=6, start_token=True)
    runs = [ariel_core.probability(space, contains=words, steps=60, seed=s) for s in SEEDS[:40]]
    for word in words:
        has_it = re.compile(rf"\b{word}\W", re.IGNORECASE).search
        truth = sum(share * fmean(bool(has_it(t)) for t in texts) for share, texts in strata)
        intervals = [run[word].sampling_interval for run in runs]
        yield _row(f"distilgpt2: “{word}” before the limit", "60 steps", truth, intervals)


PARTS: dict[str, Callable[[], Rows]] = {
    part.__name__: part for part in (shipped, chains, recordings, contrasts, hub)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    rows = [row for part in parts or PARTS for row in PARTS[part]()]
    print(table(["event", "effort", "truth", "intervals that hold", "median width"], rows))


if __name__ == "__main__":
    main()
