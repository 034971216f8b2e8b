"""The shrinker holds the predicate and the best draft so far, and tries what the passes propose."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from fuzz.shrinker.draft import Draft

AnyDraft = TypeVar("AnyDraft", bound=Draft)
Pass = Callable[[AnyDraft], Iterator[AnyDraft]]
"""A pass is given a settled draft, and proposes drafts that may be smaller."""


def shrink_draft(
    draft: AnyDraft,
    still_shows: Callable[[AnyDraft], bool],
    passes: Sequence[Pass[AnyDraft]],
    seconds: float = math.inf,
) -> AnyDraft:
    """Return the smallest draft found in that time for which the predicate holds, as it does for this one."""
    shrinker = _Shrinker(draft, still_shows, time.monotonic() + seconds)
    while True:
        before = shrinker.best
        for propose in passes:
            shrinker.run_pass(propose)
        if shrinker.best is before:
            return before


class _Shrinker(Generic[AnyDraft]):
    def __init__(self, draft: AnyDraft, still_shows: Callable[[AnyDraft], bool], deadline: float) -> None:
        self.best = draft
        self._still_shows = still_shows
        self._verdicts = {draft.outcome: True}
        self._deadline = deadline

    def run_pass(self, propose: Pass[AnyDraft]) -> None:
        """After each success the pass starts anew on the smaller draft, past the proposals that failed."""
        skipped = 0
        while time.monotonic() < self._deadline:
            for index, proposal in enumerate(propose(self.best)):
                if time.monotonic() > self._deadline:
                    return
                if index >= skipped and self._adopt(proposal):
                    skipped = index
                    break
            else:
                return

    def _adopt(self, proposal: AnyDraft) -> bool:
        settled = proposal.settled() if proposal.size < self.best.size else None
        if settled is None or settled.size >= self.best.size:
            return False
        if settled.outcome not in self._verdicts:
            self._verdicts[settled.outcome] = self._still_shows(settled)
        if self._verdicts[settled.outcome]:
            self.best = settled
        return self.best is settled
