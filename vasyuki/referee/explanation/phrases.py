"""The sentences that explain a verdict, in English and in Russian."""

from typing import Final, NamedTuple

from .. import faults
from ..pieces import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK


class Phrase(NamedTuple):
    en: str
    ru: str

    def say(self, language: str) -> str:
        return {"en": self.en, "ru": self.ru}[language]


PIECE_NAMES: Final = {
    PAWN: Phrase("pawn", "пешка"),
    KNIGHT: Phrase("knight", "конь"),
    BISHOP: Phrase("bishop", "слон"),
    ROOK: Phrase("rook", "ладья"),
    QUEEN: Phrase("queen", "ферзь"),
    KING: Phrase("king", "король"),
}

# {piece} is the one that the record names, and {other} the one on the square {at} that decides the matter.
# Each Russian sentence keeps both in the nominative, so that no table of cases is needed.
REASONS: Final = {
    faults.NO_SUCH_PIECE: Phrase(
        "{at} holds a {other}, not a {piece}", "на {at} стоит {other}, а не {piece}"
    ),
    faults.OWN_PIECE_ON_TARGET: Phrase(
        "{at} holds the player's own {other}", "поле {at} занято своей фигурой: там стоит {other}"
    ),
    faults.WRONG_SHAPE: Phrase(
        "a {piece} cannot go from {source} to {target}", "{piece} не может пойти с {source} на {target}"
    ),
    faults.PATH_BLOCKED: Phrase("the {other} on {at} is in the way", "на пути стоит {other} {at}"),
    faults.PAWN_BLOCKED: Phrase(
        "the {other} on {at} blocks the pawn, which does not capture straight ahead",
        "на пути стоит {other} {at}, а прямо перед собой пешка не бьёт",
    ),
    faults.PAWN_CAPTURES_NOTHING: Phrase(
        "a pawn goes diagonally only to capture, but {target} is empty and no pawn has just jumped over it",
        "пешка ходит по диагонали только со взятием, а поле {target} пусто и взятия на проходе нет",
    ),
    faults.FALSE_PROMOTION: Phrase(
        "only a pawn on its last rank is promoted, and never to a king",
        "превращается только пешка на последней горизонтали, причём не в короля",
    ),
    faults.KING_ATTACKED: Phrase(
        "the {other} on {at} attacks the king on {king}", "{other} на {at} атакует короля на {king}"
    ),
    faults.KING_AWAY: Phrase("the king is not on {at}", "король не стоит на {at}"),
    faults.ROOK_AWAY: Phrase("the player has no rook on {at}", "на {at} нет своей ладьи"),
    faults.CASTLING_BLOCKED: Phrase(
        "the {other} on {at} stands between the king and the rook",
        "между королём и ладьёй стоит {other} {at}",
    ),
    faults.KING_HAS_MOVED: Phrase("the king has already moved", "король уже ходил"),
    faults.ROOK_HAS_MOVED: Phrase("the rook on {at} has already moved", "ладья, стоящая на {at}, уже ходила"),
    faults.OUT_OF_CHECK: Phrase(
        "the king is in check from the {other} on {at}", "король стоит под шахом: его атакует {other} на {at}"
    ),
    faults.THROUGH_CHECK: Phrase(
        "the {other} on {at} attacks {crossed}, which the king crosses",
        "{other} на {at} бьёт поле {crossed}, через которое проходит король",
    ),
    faults.PROMOTION_MISSING: Phrase(
        "the pawn reaches {target}, and the record names no piece for it",
        "пешка дошла до {target}, а фигура в записи не названа",
    ),
    faults.CAPTURE_UNMARKED: Phrase(
        "the {other} on {at} is captured, but the record has a dash, not a colon",
        "с доски снимается {other} {at}, а в записи стоит дефис, а не двоеточие",
    ),
    faults.CHECK_UNMARKED: Phrase(
        "the {other} on {at} attacks the king on {enemy_king}, but the record has no + or X",
        "{other} на {at} атакует короля на {enemy_king}, а в записи нет знака + или X",
    ),
    faults.FALSE_CAPTURE: Phrase(
        "the record has a colon, but there is nothing to capture on {target}",
        "в записи стоит двоеточие, а на {target} брать нечего",
    ),
    faults.FALSE_CHECK: Phrase(
        "the record marks a check, but nothing attacks the king on {enemy_king}",
        "в записи указан шах или мат, а король на {enemy_king} не под боем",
    ),
}

EMPTY_SOURCE: Final = Phrase("{at} is empty", "поле {at} пусто")
ENEMY_SOURCE: Final = Phrase("{at} holds the opponent's {other}", "на {at} стоит {other} соперника")
SAME_SQUARE: Final = Phrase("the move starts and ends on {at}", "ход начинается и кончается на {at}")

ALSO: Final = Phrase("The move also breaks", "Ход нарушает также правило")
BEFORE: Final = Phrase("The board before the move:", "Позиция перед ходом:")
LEGAL: Final = Phrase("Every move follows the rules.", "Все ходы сделаны по правилам.")
