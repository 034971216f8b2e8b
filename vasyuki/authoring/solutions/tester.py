"""Putting games to a solution: what `grade` and `stress` share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from oracle.game import Game
from oracle.variants.rivals import other_readings
from vasyuki.authoring.refusals import Refusal
from vasyuki.contest.comparing import same_output
from vasyuki.contest.runner.process import Run
from vasyuki.contest.runner.solution import Solution
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

_ENCODING_PROBES = 3


@dataclass(frozen=True)
class Case:
    game: Game
    text: str
    data: bytes
    """What the solution is given."""
    expected: str
    test: str | None = None

    def is_passed_by(self, run: Run) -> bool:
        return run.failure is None and same_output(self.expected, run.output)

    def is_excused(self, run: Run) -> bool:
        """Whether some rival reading of the statement gives this output."""
        return run.failure is None and any(
            same_output(each, run.output) for each in other_readings(self.game)
        )


@dataclass
class Tester:
    __test__ = False  # Or pytest takes it for a class of tests.

    solution: Solution
    jobs: int
    encoding: str | None
    seen: list[tuple[Case, Run]] = field(default_factory=list)
    """Every game run, since a diagnosis must agree with them all."""

    def case(self, game: Game) -> Case:
        text = str(game)
        return Case(game, text, text.encode(self.encoding or "utf-8"), judge(text).output)

    def run(self, cases: Sequence[Case], done: Callable[[], None] = lambda: None) -> list[Run]:
        runs = self.solution.run_all([case.data for case in cases], self.jobs, done)
        self.seen += zip(cases, runs, strict=True)
        return runs

    def rule_out_encoding(self, cases: Sequence[Case], runs: Sequence[Run]) -> None:
        """Raise if the solution does better in another encoding, unless the user has named one."""
        passed = list(map(Case.is_passed_by, cases, runs))
        for encoding in () if self.encoding else ("cp1251", "utf-8"):
            recoded = [replace(each, data=encoded(each.text, encoding)) for each in cases]
            changed = [index for index, each in enumerate(cases) if each.data != recoded[index].data]
            # A garbled game can give the right message by luck, but hardly the right board.
            failed = sorted(
                (recoded[index] for index in changed if not passed[index]),
                key=lambda each: (-len(each.expected.splitlines()), len(each.data)),
            )
            if not self._passes(failed[:_ENCODING_PROBES]):
                continue
            before, after = sum(passed[at] for at in changed), self._passes([recoded[at] for at in changed])
            if after > before:
                raise VasyukiError(
                    Refusal.OTHER_ENCODING, encoding=encoding, games=len(changed), before=before, after=after
                )

    def _passes(self, cases: Sequence[Case]) -> int:
        runs = self.solution.run_all([case.data for case in cases], self.jobs, lambda: None)
        return sum(map(Case.is_passed_by, cases, runs))


def encoded(text: str, encoding: str) -> bytes:
    # Only a typed title or an unusual sign can be missing from a Cyrillic encoding.
    return text.encode(encoding, "replace")
