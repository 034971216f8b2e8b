"""The tests, groups and points of a package in Kattis's legacy format.

Kattis gives each folder a verdict and a score, made from those of its tests and subfolders. Here that tree
becomes groups that score all or nothing. A tree that cannot be put so gets no score from us.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from posixpath import basename, dirname, join

import yaml

from vasyuki.contest.decoding import decode_game
from vasyuki.contest.runner.runs import Channels
from vasyuki.contest.testsets.groups import SAMPLES, Grouping, System, limit_in
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source
from vasyuki.keys import grouped_by
from vasyuki.referee.errors import UnreadableInput

KATTIS_SETTINGS, KATTIS_PROBLEM, NEWER_SETTINGS = "testdata.yaml", "problem.yaml", "test_group.yaml"

Settings = dict[str, str]

_TEST = re.compile(r"((?:.*/)?(?:data/|^))(?:(sample)/|secret/(?:([^/]+)/)?).*\.in", re.IGNORECASE)
_DEFAULTS = {"on_reject": "break", "grader_flags": "", "accept_score": "1"}
_VERDICT_MODES = ["worst_error", "first_error", "always_accept"]
_SCORE_MODES = ["sum", "avg", "min", "max"]
_NEWER_KEYS = {"scoring", "max_score", "score_aggregation", "require_pass"}


class _NotFollowed(Exception):
    """The scoring cannot be put as groups. The argument is the setting at fault."""


@dataclass(frozen=True)
class _ScoredGroup:
    name: str
    tests: list[str]
    points: Fraction
    requires: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Result:
    """How a test or a folder scores."""

    groups: list[_ScoredGroup]
    needs_all: bool = True
    """This tells whether it is accepted only if all its tests pass. It then has one group."""
    scores_when_rejected: bool = False
    """The format ignores the score of a rejected folder, but Kattis's own tools add it to the parent's."""


def read_settings(data: bytes) -> Settings:
    """Return the keys of `testdata.yaml` or `problem.yaml`, with each value as text."""
    try:
        settings = yaml.safe_load(decode_game(data))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise UnreadableInput(Refusal.NOT_YAML) from None
    if not isinstance(settings, dict):
        return {}
    Grouping("").worth(_text(settings.get("accept_score") or 0))
    if isinstance(settings.get("limits"), dict):
        settings["limits.memory"] = settings["limits"].get("memory")
    return {str(key): _text(value) for key, value in settings.items() if value is not None}


def read_kattis(source: Source, files: Mapping[str, Settings]) -> Grouping | None:
    """Read the groups from the YAML `files`. A setting applies in the folders below, until one changes it."""
    tests = list(filter(None, map(_TEST.fullmatch, source.layout.names)))
    if not tests:
        return None
    data = tests[0][1].rstrip("/")
    by_folder = {dirname(name): keys for name, keys in files.items() if basename(name) != KATTIS_PROBLEM}
    problem = files.get(join(dirname(data), KATTIS_PROBLEM))
    grouping = Grouping(KATTIS_SETTINGS)
    if problem is not None:
        grouping.system = System("Kattis", Channels.STREAMS, mebibytes=limit_in(problem.get("limits.memory")))

    stated = {key for settings in by_folder.values() for key in settings}
    is_scored = "scoring" in (problem or {}).get("type", "") or bool(stated & {"accept_score", *_NEWER_KEYS})
    is_scored &= (problem or {}).get("type") != "pass-fail"
    for test in tests:
        is_sample, group = test[2], test[3] or ""
        settings = _inherited(by_folder, join(data, "secret", group).rstrip("/"))
        points = grouping.worth(settings["accept_score"]) if is_scored and not is_sample else 0
        grouping.add(test[0], SAMPLES if is_sample else group or "secret", points)
    if not is_scored:
        return grouping
    try:
        _check_format(problem or {}, by_folder)
        if problem is not None:
            _regroup(grouping, _folder_result(data, sorted(grouping.groups), by_folder, data))
        elif any(_mode(settings, _SCORE_MODES) in ("avg", "max") for settings in by_folder.values()):
            # Folders that are no package score a group at a time, which is not what these flags ask.
            raise _NotFollowed("grader_flags")
    except _NotFollowed as error:
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, error.args[0])
    return grouping


def _text(value: object) -> str:
    """Return a value as text. A list or a mapping gives only its first level, as aliases can make it huge."""
    if isinstance(value, list | dict):
        return f"[{' '.join(item for item in value if isinstance(item, str))}]"
    return str(value)


def _check_format(problem: Settings, by_folder: Mapping[str, Settings]) -> None:
    version = problem.get("problem_format_version", "legacy")
    if not version.startswith("legacy"):
        raise _NotFollowed(f"problem_format_version: {version}")
    if "score" in problem.get("validation", "") or re.search("_score|on_reject", problem.get("grading", "")):
        raise _NotFollowed(KATTIS_PROBLEM)
    for settings in by_folder.values():
        for key in sorted(settings.keys() & _NEWER_KEYS):
            raise _NotFollowed(key)
        if settings.get("grading", "default") != "default":
            raise _NotFollowed("grading")
        if settings.get("reject_score", "0") not in ("0", "0.0"):
            raise _NotFollowed("reject_score")


def _inherited(by_folder: Mapping[str, Settings], folder: str) -> Settings:
    parts = folder.split("/")
    settings = dict(_DEFAULTS)
    for depth in range(len(parts) + 1):
        settings |= by_folder.get("/".join(parts[:depth]), {})
    return settings


def _mode(settings: Settings, modes: list[str]) -> str:
    """Return the last of these modes among the grader's flags. The first of `modes` is the default."""
    named = [flag for flag in settings.get("grader_flags", "").split() if flag in modes]
    return named[-1] if named else modes[0]


def _folder_result(folder: str, tests: list[str], by_folder: Mapping[str, Settings], data: str) -> _Result:
    settings = _inherited(by_folder, folder)
    title = folder[len(data) :].lstrip("/").removeprefix("secret/") or "secret"
    title = SAMPLES if title == "sample" else title
    entries = grouped_by(tests, lambda test: join(folder, test[len(folder) :].lstrip("/").partition("/")[0]))

    def result(entry: str) -> _Result:
        if entries[entry] != [entry]:
            return _folder_result(entry, entries[entry], by_folder, data)
        return _Result(
            [_ScoredGroup(f"{title} {basename(entry)}", [entry], Fraction(settings["accept_score"]))]
        )

    if "ignore_sample" not in settings["grader_flags"].split():
        return _combined(title, [result(entry) for entry in sorted(entries)], settings)
    if folder != data or (settings["on_reject"] == "break" and len(entries) > 1):
        raise _NotFollowed("ignore_sample")
    return _combined(title, [result(max(entries))], settings)


def _combined(title: str, parts: list[_Result], settings: Settings) -> _Result:
    """Return what Kattis's default grader makes of a folder's parts."""
    mode, flags = _mode(settings, _SCORE_MODES), settings["grader_flags"]
    forgives = _mode(settings, _VERDICT_MODES) == "always_accept" or "accept_if_any_accepted" in flags.split()
    stops = settings["on_reject"] == "break"
    groups = [group for part in parts for group in part.groups]
    is_doubtful = any(part.scores_when_rejected for part in parts)
    forgiving = [part for part in parts if not part.needs_all]

    if forgives and is_doubtful:
        raise _NotFollowed("grader_flags")
    if not forgiving and (mode == "min" or not forgives):
        points = [group.points for group in groups]
        totals = {
            "sum": sum(points),
            "avg": sum(points) / len(points),
            "min": min(points),
            "max": max(points),
        }
        whole = _ScoredGroup(
            title, [test for group in groups for test in group.tests], Fraction(totals[mode])
        )
        has_leftovers = whole.points > 0 and (is_doubtful or (mode != "min" and len(parts) > 1))
        return _Result([whole], not forgives, has_leftovers)
    if len(parts) == 1:
        return _Result(groups, False, is_doubtful)
    if forgives and not stops and mode in ("sum", "avg"):
        divisor = len(parts) if mode == "avg" else 1
        return _Result([replace(group, points=group.points / divisor) for group in groups], False)
    if forgives and mode == "sum" and not forgiving:
        names = [group.name for group in groups]
        return _Result([replace(group, requires=(*names[:at],)) for at, group in enumerate(groups)], False)
    gates = [part.groups[0] for part in parts if part.needs_all]
    if not forgives and mode == "sum" and len(forgiving) == 1 and not any(gate.points for gate in gates):
        # The usual case of this is samples that earn nothing but must be passed.
        names = [gate.name for gate in gates]
        gated = [replace(group, requires=(*group.requires, *names)) for group in forgiving[0].groups]
        return _Result(gates + gated, False, True)
    raise _NotFollowed(f"grader_flags: {flags}")


def _regroup(grouping: Grouping, result: _Result) -> None:
    grouping.points = {SAMPLES: 0} if SAMPLES in grouping.points else {}
    for group in result.groups:
        for test in group.tests:
            grouping.add(test, group.name, grouping.worth(f"{float(group.points):f}"))
        grouping.require(group.tests[0], list(group.requires))
