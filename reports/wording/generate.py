"""What goes with a generated set: its summary, and what the jury announces to the contestants."""

from collections.abc import Sequence
from importlib.metadata import version

from fuzz.search.situations import REQUIRED
from oracle.variants.rivals import RIVALS, is_ruled_out
from vasyuki.authoring.generate.selection import Test
from vasyuki.authoring.scoring import LEGAL, ROW_OF_GROUP
from vasyuki.referee.verdict import judge

_EXAMPLES = {
    "В шестом ходе ходят слоны, а не ладьи; в ответе конь на f6 пишется как `ЧК`, пробела в начале нет.": (
        "1. e2-e4 c7-c5\n2. Кg1-f3 d7-d6\n3. d2-d4 c5:d4\n4. Кf3:d4 Кg8-f6\n5. Кb1-c3 g7-g6\n"
        "6. Сc1-e3 Сf8-g7\n7. f2-f3 0-0\n"
    ),
    "Четвёртый ход белых — взятие, поэтому он пишется с двоеточием: `h2:g3`.": (
        "1. e2-e4 e7-e5\n2. f2-f4 e5:f4\n3. g2-g4 f4:g3\n4. h2:g3 Фd8-g5\n5. d2-d3 Фg5-g3\n6. e4-e5\n"
    ),
}


def clarifications(encoding: str) -> str:
    rulings = [rival for rival in RIVALS if not is_ruled_out(rival.witness)]
    parts = [
        "# Разъяснения жюри к задаче «New Васюки»",
        f"Входные файлы записаны в кодировке {encoding}.",
        "## Как понимать условие",
        "\n".join(f"{number}. {rival.announcement}" for number, rival in enumerate(rulings, start=1)),
        "## Чего в тестах нет",
        "В каждом тесте есть хотя бы один ход. Фигура для превращения указывается только после хода пешки на "
        "последнюю горизонталь, и это не король. После хода со знаком «X» ходов нет.",
        "## Исправленные примеры",
        "В обоих примерах условия есть опечатки.",
    ]
    for number, (correction, game) in enumerate(_EXAMPLES.items(), start=1):
        parts += [f"### Пример {number}", correction, "input.txt:", f"```\n{game}```"]
        parts += ["output.txt:", f"```\n{judge(game).output}```"]
    return "\n\n".join(parts) + "\n"


def summary(tests: Sequence[Test], format: str, encoding: str, seed: int, count: int | None) -> str:
    legal = sum(ROW_OF_GROUP[test.group] == LEGAL for test in tests)
    held = {situation for test in tests for situation in test.situations}
    met = sum(each.is_met_by(held) for each in REQUIRED)
    options = f"--format {format} --encoding {encoding} --seed {seed}" + (
        f" --tests {count}" if count else ""
    )
    return (
        f"- {len(tests)} tests: {legal} legal games and {len(tests) - legal} violations, "
        f"in {len(ROW_OF_GROUP)} groups of one point. Both judges confirm each answer.\n"
        f"- They were made for {met} of the {len(REQUIRED)} required situations.\n"
        "- Some tests rest on the jury's rulings. Announce clarifications.md to make them fair.\n"
        f"- Seed {seed}. With Vasyuki {version('vasyuki')}, this makes the same set again:\n"
        f"  `vasyuki generate DIR {options}`\n"
    )
