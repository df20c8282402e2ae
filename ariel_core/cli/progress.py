"""A progress bar on standard error, for work that reports the share that is done."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    with tqdm(total=1.0, bar_format="{l_bar}{bar}| {elapsed}", leave=False, disable=None) as bar:

        def progress(done: float, step: str) -> None:
            bar.n = done
            bar.set_description(step)

        yield progress
