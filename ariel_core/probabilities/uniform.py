"""Random numbers that a browser can repeat to the last bit."""

from collections.abc import Iterator

_MODULUS = 2**31 - 1


def uniform_numbers(start: int = 20_030_136) -> Iterator[float]:
    """Yield numbers between 0 and 1, from Lehmer's generator.

    >>> round(next(uniform_numbers(1)) * _MODULUS)
    48271
    """
    state = start % _MODULUS or 1
    while True:
        state = state * 48_271 % _MODULUS
        yield state / _MODULUS
