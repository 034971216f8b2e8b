"""Why a test author's command cannot do its job."""

from enum import Enum


class Refusal(Enum):
    JUDGES_DISAGREE = "the referee and the oracle disagree; run `vasyuki fuzz` to see where"
    INSIDE_OLD = "{folder} is inside {old}, which must stay as it is; name another place"
    MISSING_TESTS = (
        "tests that the set names are missing ({count}), such as {test}; no true score can be given"
    )
    UNREADABLE_TEST = "{test}: {error}. Run `vasyuki audit` on {tests}"
    WRONG_STORED_ANSWER = (
        "{test}: no reading of the statement gives the stored answer; run `vasyuki audit` on {tests}"
    )
    UNKNOWN_APPEAL = "there is no appeal {name!r}; choose from {known}"
    NO_SUBMISSIONS = "{folder} holds no submissions; it needs a source or a subfolder for each pupil"
    LINK = "{name} is a link, and links are not followed"
    TOO_MANY_FILES = "it holds over {limit} files"
    SOURCES_TOO_LARGE = "its sources take over {mib} MiB, or one of them takes over 1 MiB"
    TOO_MANY_PROGRAMS = "it holds over {limit} programs"
    UNKNOWN_LANGUAGE = "it holds no source in a known language, only {files}; --languages adds a language"
    UNTRIED = "no program that could be tried earns a point, and {files} could not be tried"
    NO_FILES = "it holds no files"
