"""The tests, groups and points that a Polygon package states in `problem.xml`."""

import re
from posixpath import dirname, join
from xml.etree import ElementTree

from vasyuki.contest.runner.runs import Channels
from vasyuki.contest.testsets.archives import ENTRY_LIMIT
from vasyuki.contest.testsets.groups import Grouping, System, limit_in
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source
from vasyuki.referee.errors import UnreadableInput

PROBLEM_XML = "problem.xml"


def read_polygon(source: Source, file: str) -> Grouping:
    try:
        problem = ElementTree.fromstring(source.read(file))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise UnreadableInput(Refusal.NOT_XML, error=error) from None
    testsets = problem.findall("*/testset[@name='tests']") or problem.findall("*/testset")
    if not testsets:
        raise UnreadableInput(Refusal.NO_TESTSET)
    testset = testsets[0]

    def path(tag: str, usual: str, number: int) -> str:
        pattern = (testset.findtext(tag) or usual).strip().replace("\\", "/")
        name = re.sub(r"%0?([0-9]?)d", lambda gap: str(number).zfill(int(gap[1] or 0)), pattern)
        return join(dirname(file), name)

    files = [judging.get(key) for judging in problem.iter("judging") for key in ("input-file", "output-file")]
    channels = Channels.BOTH if any(files) else Channels.STREAMS
    if all(files):
        channels = Channels.FILES
    limits = limit_in(testset.findtext("time-limit"), 1000), limit_in(testset.findtext("memory-limit"), 2**20)
    grouping = Grouping(file, system=System("Polygon", channels, *limits))
    groups = {group.get("name"): group for group in testset.findall("groups/group")}
    count = min(grouping.worth((testset.findtext("test-count") or "0").strip()), ENTRY_LIMIT)
    tests = testset.findall("tests/test") or [ElementTree.Element("test")] * count
    for number, test in enumerate(tests, 1):
        name = path("input-path-pattern", "tests/%02d", number)
        name = source.layout.find(name) or name
        if answer := source.layout.find(path("answer-path-pattern", "tests/%02d.a", number)):
            grouping.answers[name] = answer
        title, points = test.get("group"), grouping.worth(test.get("points", "0"))
        group = groups.get(title, ElementTree.Element("group"))
        if title and group.get("points-policy") == "complete-group":
            total = grouping.points.get(title, 0) + points
            grouping.add(name, title, grouping.worth(group.get("points", "0")) or total)
        else:
            grouping.add_alone(name, title, points)
        dependencies = group.findall("dependencies/dependency")
        grouping.require(name, [dependency.get("group", "") for dependency in dependencies])
    return grouping
