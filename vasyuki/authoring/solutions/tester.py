"""Putting games to a solution and looking into its failures: what `grade` and `stress` share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from fuzz.shrinking import shrink_game
from oracle.game import Game
from oracle.variants.rivals import Rival
from vasyuki.authoring.refusals import Refusal
from vasyuki.authoring.solutions.diagnosis import Diagnosis, Survey, is_disputed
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


@dataclass(frozen=True)
class Failure:
    case: Case
    run: Run
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    shortest: Case | None = None


@dataclass(frozen=True)
class Tester:
    solution: Solution
    jobs: int
    encoding: str | None

    def case(self, game: Game) -> Case:
        text = str(game)
        return Case(game, text, text.encode(self.encoding or "utf-8"), judge(text).output)

    def run(self, cases: Sequence[Case], done: Callable[[], None] = lambda: None) -> list[Run]:
        return self.solution.run_all([case.data for case in cases], self.jobs, done)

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

    def diagnose(self, failure: Failure) -> Failure:
        """Several mistakes can give one output, so the solution is tried on each suspect's own game."""
        if failure.run.failure:
            return failure
        found = Diagnosis.of(Survey.of(failure.case.game), failure.case.expected, failure.run.output)
        runs = self.run([self.case(each.witness) for each in found.variants])
        guilty = tuple(
            each
            for each, run in zip(found.variants, runs, strict=True)
            if isinstance(each, Rival) or same_output(each.oracle.judge_game(each.witness).output, run.output)
        )
        return replace(failure, diagnosis=replace(found, variants=guilty or found.variants))

    def shortest(self, failure: Failure, seconds: float, disputed: bool) -> Failure:
        """A small game on which the solution fails in the same way."""
        failures = {failure.case.game: failure}

        def fails(game: Game) -> bool:
            if not disputed and is_disputed(game):
                return False
            case = self.case(game)
            run = self.solution.run(case.data)
            failures[game] = Failure(case, run)
            return type(run.failure) is type(failure.run.failure) and not case.is_passed_by(run)

        return failures[shrink_game(failure.case.game, fails, seconds)]

    def _passes(self, cases: Sequence[Case]) -> int:
        return sum(map(Case.is_passed_by, cases, self.run(cases)))


def encoded(text: str, encoding: str) -> bytes:
    # Only a typed title or an unusual sign can be missing from a Cyrillic encoding.
    return text.encode(encoding, "replace")
