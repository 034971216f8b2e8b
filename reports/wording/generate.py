"""The summary of a generated set."""

from importlib.metadata import version

from fuzz.search.situations import REQUIRED
from reports.text import plural
from vasyuki.authoring.generate.repairing import Change
from vasyuki.authoring.generate.writing import Generated, Order
from vasyuki.authoring.scoring import LEGAL, ROW_OF_GROUP

_CHANGES = {
    Change.RESPELLED: "rewritten in exact notation",
    Change.REPAIRED: "repaired to give its stored answer: {0[1]} in place of {0[0]}",
    Change.ANSWER_ADDED: "its answer is added",
    Change.ANSWER_CORRECTED: "its answer is corrected",
    Change.UNREADABLE: "dropped, since it cannot be read: {}",
    Change.TOO_LONG: "dropped, since it has over 200 moves",
    Change.RULED_OUT: "dropped, since it is empty, has a stray promotion letter or goes on after X",
    Change.DUPLICATE: "dropped, since it is the same game as {}",
}


def summary(order: Order, generated: Generated) -> list[str]:
    scored = [test for test in generated.tests if test.group in ROW_OF_GROUP]
    legal = sum(ROW_OF_GROUP[test.group] == LEGAL for test in scored)
    held = {situation for test in scored for situation in test.situations}
    met = sum(each.is_met_by(held) for each in REQUIRED)
    options = f"--format {order.format} --encoding {order.encoding} --seed {order.seed}"
    options += f" --tests {order.count}" * bool(order.count) + " --from OLD" * bool(order.old)
    return [
        f"Tests: {len(scored)}, and the two samples. Legal games: {legal}. Both judges confirm each answer.",
        f"Required situations that they were made for: {met} of {len(REQUIRED)}.",
        "Some tests rest on rulings. Hand out statement.html, or your own statement with clarifications.md.",
        f"With Vasyuki {version('vasyuki')}, this makes the same set again: vasyuki generate DIR {options}",
    ]


def changes(generated: Generated) -> list[str]:
    """What became of each file of the old set. Tests are named by their numbers in the new one."""
    if generated.old_set is None:
        return []
    numbers = {test.game: number for number, test in enumerate(generated.tests, 1)}
    lines = []
    for test in generated.old_tests:
        words = [_CHANGES[change].format(test.detail) for change in test.changes]
        words = [f"kept as test {numbers[test.game]}", *words] if test.game else words
        lines.append(f"{test.path}: {'; '.join(words)}.")
    lines += [f"{path}: missing." for path in generated.old_set.missing]
    lines += [
        f"{path}: passed over." for path in (*generated.old_set.stray_answers, *generated.old_set.passed_over)
    ]
    added = len(numbers.keys() - {test.game for test in generated.old_tests})
    return [*lines, f"The other {plural(added, 'test')} are new. All are in the statement's fifty groups."]
