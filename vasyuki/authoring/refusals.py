"""Why a test author's command cannot do its job."""

from enum import Enum


class Refusal(Enum):
    JUDGES_DISAGREE = "the referee and the oracle disagree; run `vasyuki fuzz` to see where"
    FOLDER_IS_A_FILE = "{folder} is a file; name a new or empty folder"
    FOLDER_NOT_EMPTY = "{folder} already holds files; name a new or empty folder"
    UNREADABLE_TEST = (
        "{test}: {error}. Tests must be readable without --encoding; run `vasyuki audit` on {tests}"
    )
    WRONG_STORED_ANSWER = (
        "{test}: no reading of the statement gives the stored answer; run `vasyuki audit` on {tests}"
    )
    OTHER_ENCODING = (
        "the solution expects {encoding}: of {games} games it passes {after} in that "
        "encoding and {before} as given. Run again with --encoding {encoding}"
    )
