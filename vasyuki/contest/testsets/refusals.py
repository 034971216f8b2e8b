"""Why a test set cannot be read."""

from enum import Enum


class Refusal(Enum):
    CANNOT_READ = "{system_message}"
    NO_TESTS = "no tests found; inputs are named like 01, 001.dat, NAME.in or NAME.txt"
    NOT_A_ZIP = "not a zip"
    DAMAGED_ZIP = "the zip is damaged"
    DAMAGED_FILE = "the zip is damaged at {name!r}"
    NAME_CLASH = "the zip has two different files named {name!r}"
    ENCRYPTED = "{name!r} is encrypted; unpack it and name the folder"
    NOT_DEFLATE = "{name!r} is compressed by a method other than Deflate; unpack it and name the folder"
    TOO_LARGE = "the zip holds over {mib} MiB; unpack it and name the folder"
    TOO_MANY_ENTRIES = "the zip has over {limit:,} entries; unpack it and name the folder"
    TWO_TABLES = "holds both {names[0]!r} and {names[1]!r}; name one test set"
    NOT_CSV = "{error}"
    WRONG_HEADER = "the header must name the columns test, group, points"
    EMPTY_TABLE = "no tests are listed"
    EMPTY_COLUMN = "the column {column!r} is empty"
    NO_SUCH_TEST = "there is no such test; restore it or remove the line"
    AMBIGUOUS_TEST = "may be {names[0]!r} or {names[1]!r}; give the path"
    LISTED_TWICE = "the test is listed twice"
    RESPELLED_GROUP = "an earlier line spells this group {usual!r}"
    POINTS_DIFFER = "an earlier line gives this group {earlier} points, and this one {points}"
    WRONG_POINTS = "points must be a whole number, 0 or more"
    NOT_YAML = "not valid YAML"
    SCORE_NOT_A_NUMBER = "accept_score must be a number"
