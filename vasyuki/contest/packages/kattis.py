"""A scoring problem in Kattis's legacy package format."""

from collections.abc import Mapping, Sequence
from importlib.resources import files

import yaml

from vasyuki.contest.packages.contents import PackagedTest, standalone, with_referee
from vasyuki.contest.testsets.groups import KATTIS_SETTINGS

_PROBLEM = {
    "name": "New Васюки",
    "uuid": "5ee2cf13-78c0-4092-9708-b9249ff262a7",
    "type": "scoring",
    # verifyproblem wants both stated. This licence grants nothing; the jury puts in its own.
    "license": "permission",
    "rights_owner": "The contest jury",
    "validation": "custom",
    "grading": {"show_test_data_groups": True},
}
_SAMPLE_MOVES = 6  # About as long as the statement's own examples.


def kattis_files(tests: Sequence[PackagedTest], points: Mapping[str, int], encoding: str) -> dict[str, bytes]:
    """Settings, statement, data, validators and the referee as the solution. The encoding is always UTF-8."""
    statement = (files(__package__) / "problem.en.tex").read_text(encoding="utf-8")
    return {
        "problem.yaml": _yaml(_PROBLEM),
        "problem_statement/problem.en.tex": statement.encode(),
        "output_validators/compare/main.py": standalone("kattis_checker"),
        **_under("input_validators/notation", with_referee("kattis_validator")),
        **_under("submissions/accepted/referee", with_referee("kattis_solution")),
        **_under("data", _scoring({test.group: points[test.group] for test in tests})),
        **_under("data/sample", _samples(tests)),
        **_under("data/secret", _secrets(tests)),
    }


def _scoring(points: Mapping[str, int]) -> dict[str, bytes]:
    """A group scores only if all its tests pass, and a failed group does not stop the others."""
    total = {"on_reject": "continue", "range": f"0 {sum(points.values())}"}
    sample = {"on_reject": "continue", "range": "0 0", "accept_score": 0, "grader_flags": "first_error"}
    settings = {
        "": total | {"grader_flags": "ignore_sample"},
        "sample/": sample,
        "secret/": total | {"grader_flags": "first_error accept_if_any_accepted"},
    } | {
        f"secret/{group}/": {
            "on_reject": "break",
            "range": f"0 {worth}",
            "accept_score": worth,
            "grader_flags": "min",
        }
        for group, worth in points.items()
    }
    return {folder + KATTIS_SETTINGS: _yaml(values) for folder, values in settings.items()}


def _secrets(tests: Sequence[PackagedTest]) -> dict[str, bytes]:
    written: dict[str, bytes] = {}
    for number, test in enumerate(tests, 1):
        # verifyproblem insists that a file of no bytes be invalid, so the empty game is one blank line.
        written |= _case(f"{test.group}/{number:03}", test.input or "\n", test.answer)
    return written


def _samples(tests: Sequence[PackagedTest]) -> dict[str, bytes]:
    """A short test for each form of the output: the board and the message."""
    written: dict[str, bytes] = {}
    for name, is_board in (("1", True), ("2", False)):
        fitting = [test for test in tests if test.input.strip() and ("#" not in test.answer) == is_board]
        if fitting:
            test = min(fitting, key=lambda test: abs(test.input.count("\n") - _SAMPLE_MOVES))
            # verifyproblem objects to identical inputs unless one is a link, which Windows cannot always
            # make. The statement's own examples have two spaces after the number, too.
            written |= _case(name, test.input.replace(". ", ".  "), test.answer)
    return written


def _case(name: str, game: str, answer: str) -> dict[str, bytes]:
    return {f"{name}.in": game.encode(), f"{name}.ans": answer.encode()}


def _under(folder: str, contents: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": data for name, data in contents.items()}


def _yaml(settings: object) -> bytes:
    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False).encode()
