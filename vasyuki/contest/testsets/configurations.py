"""The tests, groups and points that a contest system's own files state."""

import re
from collections.abc import Callable
from posixpath import basename, dirname, join, splitext
from xml.etree import ElementTree

import yaml

from vasyuki.contest.decoding import decode_game
from vasyuki.contest.testsets.archives import ENTRY_LIMIT
from vasyuki.contest.testsets.groups import SAMPLES, Grouping, whole_points
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source
from vasyuki.referee.errors import UnreadableInput

KATTIS_SETTINGS, KATTIS_PROBLEM = "testdata.yaml", "problem.yaml"

_KATTIS_TEST = re.compile(r"((?:.*/)?(?:data/|^))(?:sample/|secret/(?:([^/]+)/)?).*\.in", re.IGNORECASE)
_VALUER_GROUP = re.compile(r"\s*(?:global|group\s+(\w+))\s*\{([^{}]*)\}\s*")


def _polygon(source: Source, file: str) -> Grouping:
    try:
        judging = ElementTree.fromstring(source.read(file))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UnreadableInput(Refusal.NOT_XML, error=error) from None
    testset = next(iter(judging.findall("*/testset[@name='tests']") or judging.findall("*/testset")), None)
    if testset is None:
        raise UnreadableInput(Refusal.NO_TESTSET)

    def path(tag: str, usual: str, number: int) -> str:
        pattern = (testset.findtext(tag) or usual).strip().replace("\\", "/")
        return join(
            dirname(file),
            re.sub(r"%0?([0-9]?)d", lambda found: str(number).zfill(int(found[1] or 0)), pattern),
        )

    grouping = Grouping(file)
    groups = {group.get("name"): group for group in testset.findall("groups/group")}
    count = min(whole_points((testset.findtext("test-count") or "0").strip()), ENTRY_LIMIT)
    tests = testset.findall("tests/test") or [ElementTree.Element("test")] * count
    for number, test in enumerate(tests, 1):
        name = path("input-path-pattern", "tests/%02d", number)
        name = source.layout.find(name) or name
        if answer := source.layout.find(path("answer-path-pattern", "tests/%02d.a", number)):
            grouping.answers[name] = answer
        title, points = test.get("group"), whole_points(test.get("points", "0"))
        group = groups.get(title, ElementTree.Element("group"))
        if title and group.get("points-policy") == "complete-group":
            total = grouping.points.get(title, 0) + points
            grouping.add(name, title, whole_points(group.get("points", "0")) or total)
        else:
            grouping.add_alone(name, title, points)
        grouping.require(name, [each.get("group", "") for each in group.findall("dependencies/dependency")])
    return grouping


def _ejudge(source: Source, file: str) -> Grouping:
    text = re.sub("#.*", "", decode_game(source.read(file)))
    if (rest := _VALUER_GROUP.sub("", text).strip()) or "group" not in text:
        raise UnreadableInput(Refusal.NOT_VALUER, word=rest or None)
    folder, grouping = join(dirname(file), "tests"), Grouping(file)
    stems = {
        name: splitext(basename(name))[0]
        for name in source.inputs()
        if dirname(name).lower() in (folder.lower(), dirname(file).lower())
    }
    by_number = {int(stem): name for name, stem in stems.items() if re.fullmatch("[0-9]{1,9}", stem)}
    for title, body in _VALUER_GROUP.findall(text):
        settings = dict(re.findall(r"(\w+)\s*([^;]*?)\s*;", body))
        if not title:
            continue
        numbers = re.fullmatch(r"([0-9]{1,4})(?:\s*-\s*([0-9]{1,4}))?", settings.get("tests", ""))
        if not numbers:
            raise UnreadableInput(Refusal.NO_RANGE, word=title)
        for key in settings.keys() & {"0_if", "0_if_subset", "pass_if_count"}:
            raise UnreadableInput(Refusal.UNKNOWN_SCORING, word=key)
        for number in range(int(numbers[1]), int(numbers[2] or numbers[1]) + 1):
            name = by_number.get(number, f"{folder}/{number:03}.dat")
            if "test_score" in settings:
                grouping.add_alone(name, title, whole_points(settings["test_score"]))
            else:
                grouping.add(name, title, whole_points(settings.get("score", "0")))
            grouping.require(name, re.findall(r"\w+", settings.get("requires", "")))
    return grouping


READERS: dict[str, Callable[[Source, str], Grouping]] = {"problem.xml": _polygon, "valuer.cfg": _ejudge}
"""By the name of the file. Kattis has no one file: its folders are its groups."""


def kattis_settings(data: bytes) -> dict[str, str]:
    try:
        settings = yaml.safe_load(decode_game(data))
    except (yaml.YAMLError, ValueError, RecursionError):
        raise UnreadableInput(Refusal.NOT_YAML) from None
    settings = settings if isinstance(settings, dict) else {}
    stated = {key: settings[key] for key in ("accept_score", "grader_flags") if settings.get(key) is not None}
    if any(isinstance(value, list | dict) for value in stated.values()):
        raise UnreadableInput(Refusal.SCORE_NOT_A_NUMBER)
    whole_points(str(stated.get("accept_score", 0)))
    return {key: str(value) for key, value in stated.items()}


def kattis(source: Source, settings: dict[str, dict[str, str]]) -> Grouping | None:
    """`settings` are by folder. Each setting holds in the folders below, until one states another."""
    found = [match for name in source.layout.names if (match := _KATTIS_TEST.fullmatch(name))]
    grouping, has_points = Grouping(KATTIS_SETTINGS), False
    for match in found:
        name, data, title = match[0], match[1], match[2]
        if name[len(data) :].lower().startswith("sample/"):
            grouping.add(name, SAMPLES, 0)
            continue
        stated: dict[str, str] = {}
        for folder in (data.rstrip("/"), f"{data}secret", f"{data}secret/{title}"):
            stated |= settings.get(folder, {})
        has_points |= "accept_score" in stated
        points = whole_points(stated.get("accept_score", "1"))
        # Unless told otherwise, Kattis adds up a group's tests. Bare folders are scored a group at a time.
        is_package = source.layout.find(join(dirname(data.rstrip("/")), KATTIS_PROBLEM))
        if is_package and {"min", "max", "avg"}.isdisjoint(stated.get("grader_flags", "").split()):
            grouping.add_alone(name, title, points)
        else:
            grouping.add(name, title or "secret", points)
    if not has_points:
        grouping.points.clear()
    return grouping if found else None
