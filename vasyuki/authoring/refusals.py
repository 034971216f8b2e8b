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
    OTHER_ENCODING = (
        "the solution expects {encoding}: of {games} games it passes {after} in that "
        "encoding and {before} as given. Run again with --encoding {encoding}"
    )
