"""Putting games to a solution and explaining its failures: what `grade` and `stress` share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from fuzz.diagrams import diagram
from fuzz.shrinking import shrink
from fuzz.trail import Game
from oracle.notation import join_game, split_game
from reports.model import GAME_FILE, Finding
from vasyuki.authoring.diagnosis import Diagnosis, Survey, is_disputed, shown, until_blamed, why
from vasyuki.contest.comparing import same_output
from vasyuki.contest.running import Run, Solution
from vasyuki.referee.errors import VasyukiError
from vasyuki.referee.verdict import judge

_PROBES = 3
_FAILURES = {
    None: "The solution's answer is wrong.",
    "timeout": "The solution ran out of time.",
    "crash": "The solution crashed.",
    "flood": "The solution printed too much.",
}


@dataclass(frozen=True)
class Question:
    game: Game
    text: str
    data: bytes
    """What the solution is given."""
    expected: str
    test: str | None = None

    def is_passed_by(self, run: Run) -> bool:
        return run.failure is None and same_output(self.expected, run.output)


@dataclass(frozen=True)
class Examiner:
    solution: Solution
    jobs: int
    encoding: str | None

    def question(self, game: Game) -> Question:
        text = join_game(game)
        return Question(game, text, text.encode(self.encoding or "utf-8"), judge(text).output)

    def ask(self, questions: Sequence[Question], done: Callable[[], None] = lambda: None) -> list[Run]:
        return self.solution.run_all([question.data for question in questions], self.jobs, done)

    def rule_out_encoding(self, questions: Sequence[Question], runs: Sequence[Run]) -> None:
        """Raise if the solution does better in another encoding, unless the user has named one."""
        passed = [question.is_passed_by(run) for question, run in zip(questions, runs, strict=True)]
        for encoding in () if self.encoding else ("cp1251", "utf-8"):
            recoded = [replace(each, data=encoded(each.text, encoding)) for each in questions]
            changed = [index for index, each in enumerate(questions) if each.data != recoded[index].data]
            # A garbled game can give the right message by luck, but hardly the right board.
            failed = sorted(
                (recoded[index] for index in changed if not passed[index]),
                key=lambda each: (-len(each.expected.splitlines()), len(each.data)),
            )
            if not self._passes(failed[:_PROBES]):
                continue
            before, after = sum(passed[at] for at in changed), self._passes([recoded[at] for at in changed])
            if after > before:
                raise VasyukiError(
                    f"the solution expects {encoding}: of {len(changed)} games it passes {after} in that "
                    f"encoding and {before} as given. Run again with --encoding {encoding}"
                )

    def diagnose(self, failures: Sequence[tuple[Question, Run]]) -> list[Diagnosis | None]:
        """Several mistakes can give one output, so the solution is tried on each suspect's own game."""
        found = [
            None if run.failure else Diagnosis.of(Survey.of(question.game), question.expected, run.output)
            for question, run in failures
        ]
        suspects = {mistake.name: mistake for each in found if each for mistake in each.mistakes}.values()
        runs = self.ask([self.question(split_game(mistake.witness)) for mistake in suspects])
        guilty = {
            mistake.name
            for mistake, run in zip(suspects, runs, strict=True)
            if same_output(mistake.oracle.judge(mistake.witness).output, run.output)
        }
        return [
            each
            and replace(each, mistakes=[one for one in each.mistakes if one.name in guilty] or each.mistakes)
            for each in found
        ]

    def shortest(self, question: Question, run: Run, seconds: float, disputed: bool) -> tuple[Question, Run]:
        """A small game on which the solution fails in the same way."""
        failures = {question.game: (question, run)}

        def fails(game: Game) -> bool:
            if not disputed and is_disputed(game):
                return False
            smaller = self.question(game)
            result = self.solution.run(smaller.data)
            failures[game] = smaller, result
            return result.failure == run.failure and not smaller.is_passed_by(result)

        return failures[shrink(question.game, fails, seconds)]

    def finding(self, question: Question, run: Run, diagnosis: Diagnosis | None) -> Finding:
        outputs = {"Expected": question.expected}
        if run.output or not run.failure:
            outputs["The solution printed"] = shown(run.output) if run.output.strip() else "(nothing)"
        start = until_blamed(question.game, shown(run.output))
        notes = [run.detail] if run.failure else _what_is_wrong(question, run, start, diagnosis)
        options = ["--limit", f"{self.solution.limit:g}"]
        options += ["--encoding", self.encoding] if self.encoding else []
        return Finding(
            run.failure or "wrong-output",
            _FAILURES[run.failure],
            question.text,
            question.test,
            diagnosis.cause if diagnosis else "",
            outputs,
            notes,
            diagram(start),
            replay=["vasyuki", "grade", GAME_FILE, *options, "--", *self.solution.command],
        )

    def _passes(self, questions: Sequence[Question]) -> int:
        return sum(map(Question.is_passed_by, questions, self.ask(questions)))


def _what_is_wrong(question: Question, run: Run, start: Game, diagnosis: Diagnosis | None) -> list[str]:
    printed = shown(run.output).replace("\r", "").strip()
    if not printed:
        return ["It wrote nothing, either to output.txt or to standard output."]
    if question.expected.strip() in printed and not (diagnosis and diagnosis.slip):
        return ["The right answer is there, but with other text around it."]
    expected, given = (
        "a board" if text.count("\n") == 7 else f"«{text[:60]}»"
        for text in (question.expected.strip(), printed)
    )
    contrast = (
        "It printed another board."
        if expected == given == "a board"
        else f"Expected {expected}, got {given}."
    )
    return [contrast.replace("\n", " "), why(start), *(diagnosis.notes if diagnosis else [])]


def encoded(text: str, encoding: str) -> bytes:
    # Only a typed title or an unusual sign can be missing from a Cyrillic encoding.
    return text.encode(encoding, "replace")
