"""The summary of a generated set."""

from importlib.metadata import version

from fuzz.referee.classifier import REQUIRED
from reports.language import tr
from reports.wording.common import unlisted_note
from reports.wording.errors import describe
from vasyuki.authoring.generate.repairing import Change
from vasyuki.authoring.generate.writing import Generated, Order
from vasyuki.authoring.scoring import LEGAL, ROW_OF_GROUP
from vasyuki.translation import mark

_CHANGES = {
    Change.RESPELLED: mark("It is rewritten in exact notation."),
    Change.REPAIRED: mark("It is repaired to give its stored answer: {detail[1]} in place of {detail[0]}."),
    Change.ANSWER_ADDED: mark("Its answer is added."),
    Change.ANSWER_CORRECTED: mark("Its answer is corrected."),
    Change.UNREADABLE: mark("It is dropped, since it cannot be read: {detail}."),
    Change.TOO_LONG: mark("It is dropped, since it has over 200 moves."),
    Change.EMPTY: mark("It is dropped, since it is empty."),
    Change.STRAY_LETTER: mark("It is dropped, since a promotion letter in it is stray or names a king."),
    Change.AFTER_X: mark("It is dropped, since it goes on after X."),
    Change.DUPLICATE: mark("It is dropped, since it is the same game as {detail}."),
}


def summary(order: Order, generated: Generated) -> list[str]:
    scored = [test for test in generated.tests if test.group in ROW_OF_GROUP]
    legal = sum(ROW_OF_GROUP[test.group] == LEGAL for test in scored)
    covered = {situation for test in scored for situation in test.situations}
    met = sum(situation.is_met_by(covered) for situation in REQUIRED)
    options = f"--format {order.format} --encoding {order.encoding} --seed {order.seed}"
    if order.count:
        options += f" --tests {order.count}"
    if order.old:
        options += " --from OLD"
    return [
        tr("Tests: {count}, and the two samples. Legal games: {legal}.", count=len(scored), legal=legal),
        tr("Both judges confirm each answer."),
        tr("Required situations that they were made for: {met} of {all}.", met=met, all=len(REQUIRED)),
        tr("Some tests rest on rulings. Hand out statement.html, or your own with clarifications.md."),
        tr(
            "With Vasyuki {release}, this makes the same set again: {command}",
            release=version("vasyuki"),
            command=f"vasyuki generate DIR {options}",
        ),
    ]


def changes(generated: Generated) -> list[str]:
    """Say what became of each file of the old set. Tests are named by their numbers in the new one."""
    if generated.old_set is None:
        return []
    numbers = {test.game: number for number, test in enumerate(generated.tests, 1)}
    lines = []
    for test in generated.old_tests:
        detail = describe(test.detail) if isinstance(test.detail, Exception) else test.detail
        words = [tr(_CHANGES[change], detail=detail) for change in test.changes]
        if test.game:
            words.insert(0, tr("It is kept as test {number}.", number=numbers[test.game]))
        lines.append(f"{test.path}: {' '.join(words)}")
    lines += [tr("{path}: missing.", path=path) for path in generated.old_set.missing]
    lines += [
        tr("{path}: passed over.", path=path)
        for path in (*generated.old_set.stray_answers, *generated.old_set.passed_over)
    ]
    if generated.old_set.unlisted:
        lines.append(unlisted_note(generated.old_set))
    added = len(numbers.keys() - {test.game for test in generated.old_tests})
    return [*lines, tr("New tests: {count}. All tests are now in the statement's fifty groups.", count=added)]
