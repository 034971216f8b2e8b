"""The tests, groups and points that an ejudge problem states in `valuer.cfg` and `problem.cfg`."""

import re
from posixpath import basename, dirname, join, splitext

from vasyuki.contest.decoding import decode_game
from vasyuki.contest.runner.runs import Channels
from vasyuki.contest.testsets.groups import Grouping, System, limit_in
from vasyuki.contest.testsets.refusals import Refusal
from vasyuki.contest.testsets.sources import Source
from vasyuki.referee.errors import UnreadableInput

VALUER_CFG, PROBLEM_CFG = "valuer.cfg", "problem.cfg"

_GROUP = re.compile(r"\s*(?:global|group\s+(\w+))\s*\{([^{}]*)\}\s*")

_FOLLOWED = {"tests", "score", "test_score", "requires"}
_HARMLESS = {"test_all", "offline", "stat_to_judges", "stat_to_users", "user_status"}
_HARMLESS |= {"sets_marked", "sets_marked_if_passed"}
"""These keys of a group change what is run or shown, but not the final score."""

_OTHER_SCORING = ["test_sets", "score_tests", "score_bonus", "scoring_checker", "score_multiplier"]
"""These keys of a problem change the score in ways that are not followed here."""


def read_valuer(source: Source, file: str) -> Grouping:
    text = re.sub("#.*", "", decode_game(source.read(file)))
    rest = _GROUP.sub("", text).strip()
    if rest or "group" not in text:
        raise UnreadableInput(Refusal.NOT_VALUER, word=rest or None)
    grouping, problem = _start(source, file)
    if "gvaluer" not in problem.get("valuer_cmd", "gvaluer"):
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, "valuer_cmd")
    tests, titles = _tests_by_number(source, file), set[str]()
    for title, body in _GROUP.findall(text):
        if not title:
            continue
        statements = re.findall(r"(\w+)\s*([^;]*?)\s*;", body)
        settings = dict(statements)
        numbers = re.fullmatch(r"([0-9]{1,4})(?:\s*-\s*([0-9]{1,4}))?", settings.get("tests", ""))
        if not numbers:
            raise UnreadableInput(Refusal.NO_RANGE, word=title)
        for key in sorted(settings.keys() - _FOLLOWED - _HARMLESS):
            grouping.cannot_score(Refusal.UNKNOWN_SCORING, key)
        required = re.findall(r"\w+", " ".join(value for key, value in statements if key == "requires"))
        # gvaluer itself stops at each of these faults.
        if body.rpartition(";")[2].strip() or not titles.issuperset(required):
            grouping.cannot_score(Refusal.FAULTY_GROUP, title)
        titles.add(title)
        for number in range(int(numbers[1]), int(numbers[2] or numbers[1]) + 1):
            name = tests.get(number, join(dirname(file), f"tests/{number:03}.dat"))
            if name in grouping.groups:
                grouping.cannot_score(Refusal.FAULTY_GROUP, title)
            if "test_score" in settings:
                grouping.add_alone(name, title, grouping.worth(settings["test_score"]))
            else:
                grouping.add(name, title, grouping.worth(settings.get("score", "0")))
            grouping.require(name, required)
    return grouping


def read_problem(source: Source, file: str) -> Grouping:
    """Read a problem with no valuer. Each test earns its own points, and all together earn `full_score`."""
    grouping, problem = _start(source, file)
    tests = [name for _, name in sorted(_tests_by_number(source, file).items())]
    listed = problem.get("test_score_list", "").split()
    if not all(map(str.isdigit, listed)) or len(listed) not in (0, len(tests)):
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, "test_score_list")
        listed = []
    for name, points in zip(tests, listed or [problem.get("test_score", "0")] * len(tests), strict=True):
        grouping.add_alone(name, None, grouping.worth(points))
    total = sum(grouping.points.values())
    if total and problem.get("full_score", str(total)) != str(total):
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, "full_score")
    for key in sorted(problem.keys() & {"valuer_cmd", "standard_valuer"}):
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, key)
    return grouping


def _start(source: Source, file: str) -> tuple[Grouping, dict[str, str]]:
    """Return a grouping with no tests yet, and the settings in `problem.cfg`. A bare key there means 1."""
    name = source.layout.find(join(dirname(file), PROBLEM_CFG))
    text = decode_game(source.read(name)) if name else ""
    problem = {}
    for line in text.splitlines():
        key, sign, value = line.partition("#")[0].partition("=")
        problem[key.strip().lower()] = value.strip().strip('"') if sign else "1"
    switches = {problem.get("use_stdin"), problem.get("use_stdout")}
    # With the streams switched on, or left to the contest's settings, we cannot tell that files would fail.
    channels = Channels.FILES if switches == {"0"} else Channels.BOTH
    seconds = limit_in(problem.get("time_limit_millis"), 1000) or limit_in(problem.get("time_limit"))
    size = problem.get("max_rss_size") or problem.get("max_vm_size") or ""
    mebibytes = limit_in(size.removesuffix("M")) if size.endswith("M") else limit_in(size, 2**20)
    grouping = Grouping(file, system=System("ejudge", channels, seconds, mebibytes))
    if text.count("[problem]") > 1:
        grouping.cannot_score(Refusal.UNKNOWN_SCORING, "[problem] ... [problem]")
    for key in _OTHER_SCORING:
        if problem.get(key, "0") != "0":
            grouping.cannot_score(Refusal.UNKNOWN_SCORING, key)
    return grouping, problem


def _tests_by_number(source: Source, file: str) -> dict[int, str]:
    folders = dirname(file).lower(), join(dirname(file), "tests").lower()
    stems = {
        name: splitext(basename(name))[0] for name in source.inputs() if dirname(name).lower() in folders
    }
    return {int(stem): name for name, stem in stems.items() if re.fullmatch("[0-9]{1,9}", stem)}
