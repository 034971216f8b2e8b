"""What a test set would let through, each with a short test that closes the gap."""

from collections.abc import Collection, Iterator

import oracle
from fuzz.diagrams import diagram
from oracle.mistakes import MISTAKES
from oracle.notation import join_game, split_game
from oracle.verdict import MESSAGES
from reports.model import GAME_FILE, Finding
from vasyuki.authoring.diagnosis import is_disputed

EXPLAIN = ("vasyuki", "judge", "--explain", GAME_FILE)

_SHORT_TESTS = {
    1: "Сf1-c4",
    2: "e2-e4 e7-e5 Фd1-h5 f7-f6",
    3: "Кg1-f3 a7-a6 g2-g3 a6-a5 Сf1-g2 a5-a4 Лh1-g1 h7-h6 Лg1-h1 h6-h5 0-0",
    4: "a2-a4 b7-b5 a4:b5 Сc8-b7 b5-b6 h7-h6 b6:a7 h6-h5 a7:b8",
    5: "e2-e4 d7-d5 e4-d5",
    6: "e2-e4 f7-f6 Фd1-h5",
    7: "Кg1:f3",
    8: "e2-e4+",
}


def untested_messages(tested: Collection[int]) -> Iterator[Finding]:
    for rule in sorted(MESSAGES.keys() - tested):
        text = join_game(_SHORT_TESTS[rule].split())
        yield _with_test("untested-message", f"No test expects «{MESSAGES[rule]}».", text, {}, [])


def uncaught_mistakes(caught: Collection[str]) -> Iterator[Finding]:
    for mistake in MISTAKES:
        if mistake.name not in caught:
            notes = [mistake.description]
            if is_disputed(split_game(mistake.witness)):
                notes.append("Only a disputed test catches it, so announce the ruling if you add this one.")
            yield _with_test(
                "uncaught-mistake",
                f"A solution with the mistake {mistake.name} would score full marks.",
                mistake.witness,
                {"With the mistake": mistake.oracle.judge(mistake.witness).output},
                notes,
            )


def _with_test(kind: str, summary: str, text: str, outputs: dict[str, str], notes: list[str]) -> Finding:
    answer = oracle.judge(text).output
    return Finding(
        kind,
        summary,
        text,
        outputs={"The answer to the test to add": answer, **outputs},
        notes=notes,
        diagram=diagram(split_game(text)),
        game=text,
        answer=answer,
        replay=EXPLAIN,
    )
