"""Packages for Polygon and ejudge, which differ only in the names of the tests."""

import csv
import io
from collections.abc import Mapping, Sequence

from vasyuki.authoring.packages.model import PackagedTest
from vasyuki.authoring.packages.sources import standalone
from vasyuki.contest.groups import TABLE_COLUMNS, TABLE_NAME

TESTLIB_LAYOUTS = {"polygon": ("{:02}", "{:02}.a"), "ejudge": ("{:03}.dat", "{:03}.ans")}


def testlib_files(
    format: str, tests: Sequence[PackagedTest], points: Mapping[str, int], encoding: str
) -> dict[str, bytes]:
    """The tests, the table of their groups and the checker."""
    files = {"check.py": standalone("testlib_checker")}
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(TABLE_COLUMNS)
    for number, test in enumerate(tests, 1):
        input_name, answer_name = (pattern.format(number) for pattern in TESTLIB_LAYOUTS[format])
        files[f"tests/{input_name}"] = test.input.encode(encoding)
        files[f"tests/{answer_name}"] = test.answer.encode(encoding)
        writer.writerow((input_name, test.group, points[test.group]))
    return files | {TABLE_NAME: table.getvalue().encode()}
