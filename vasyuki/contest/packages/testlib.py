"""Packages for Polygon and ejudge, which differ only in the names of the tests."""

import csv
import io
from collections.abc import Mapping, Sequence

from vasyuki.contest.packages.contents import PackagedTest, standalone
from vasyuki.contest.testsets.groups import TABLE_COLUMNS, TABLE_NAME


def testlib_files(
    names: tuple[str, str], tests: Sequence[PackagedTest], points: Mapping[str, int], encoding: str
) -> dict[str, bytes]:
    """The tests, the table of their groups and the checker. `names` number an input and its answer."""
    files = {"check.py": standalone("testlib_checker")}
    table = io.StringIO()
    writer = csv.writer(table, lineterminator="\n")
    writer.writerow(TABLE_COLUMNS)
    for number, test in enumerate(tests, 1):
        input_name, answer_name = (pattern.format(number) for pattern in names)
        files[f"tests/{input_name}"] = test.input.encode(encoding)
        files[f"tests/{answer_name}"] = test.answer.encode(encoding)
        writer.writerow((input_name, test.group, points[test.group]))
    return files | {TABLE_NAME: table.getvalue().encode()}
