"""Many guesses scored against many secrets at once. A code is known here by its index in the variant."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vasyuki.games.bulls.rules import BullsAndCows

Integers = NDArray[np.integer[Any]]


class Scorer:
    """A scorer matches each symbol at most once. The classic rule agrees, since its codes repeat no digit."""

    def __init__(self, codes: Sequence[str]) -> None:
        self.length = len(codes[0])
        self.reply_count = (self.length + 1) ** 2
        letters = np.frombuffer("".join(codes).encode("utf-32-le"), "<u4").reshape(-1, self.length)
        symbols = _compact(letters.T)
        # With the first "a" of a code told from its second, the shared symbols are the equal pairs.
        repeats = [(symbols[:place] == symbols[place]).sum(axis=0) for place in range(self.length)]
        self._symbols = symbols
        self._occurrences = _compact(np.array(repeats) * (int(symbols.max()) + 1) + symbols)

    def number(self, reply: BullsAndCows) -> int:
        """Return a reply as it appears in a table."""
        return reply.bulls * (self.length + 1) + reply.cows

    def reply(self, number: int) -> BullsAndCows:
        return BullsAndCows(*divmod(number, self.length + 1))

    def table(self, guesses: Integers, secrets: Integers) -> Integers:
        """Return the replies, with a row for each guess and a column for each secret."""
        if len(guesses) > len(secrets):
            # Scoring is symmetric, and NumPy is much faster along long rows.
            return self.table(secrets, guesses).T
        table = np.zeros((len(guesses), len(secrets)), np.min_scalar_type(self.reply_count))
        for guessed, hidden in zip(self._symbols, self._symbols[:, secrets].copy(), strict=True):
            table += guessed[guesses, None] == hidden
        # Every bull is counted once more below, as a shared symbol.
        table *= self.length
        for hidden in self._occurrences[:, secrets].copy():
            for guessed in self._occurrences[:, guesses]:
                table += guessed[:, None] == hidden
        return table

    def group_sizes(self, table: Integers) -> Integers:
        """Count, for each guess of a table, how many secrets give each reply."""
        offsets = np.arange(len(table))[:, None] * self.reply_count
        counts = np.bincount((table + offsets).ravel("K"), minlength=len(table) * self.reply_count)
        return counts.reshape(len(table), self.reply_count)


def uncertainty(sizes: Integers) -> Integers:
    """Return the doubt that each row of group sizes leaves. The lower it is, the better the guess."""
    size = np.arange(sizes.max() + 1)
    # Whole numbers add up exactly, so that a tie falls the same way on every machine.
    weights = np.rint(1024 * size * np.log2(size + 1)).astype(np.int64)
    return np.asarray(weights[sizes].sum(axis=1))


def _compact(values: Integers) -> Integers:
    """Return the values renumbered from zero in the narrowest type, which is the fastest to compare."""
    numbers = np.cumsum(np.bincount(values.ravel()) > 0) - 1
    return np.ascontiguousarray(numbers[values], np.min_scalar_type(numbers[-1]))
