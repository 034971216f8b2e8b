"""A written game to the statement's notation, by playing its main line on a board."""

from dataclasses import dataclass, field

import chess

from oracle.pgn.games import Remark, WrittenGame
from oracle.pgn.moves import find_move, push_and_write
from oracle.pgn.spelling import NULL_MOVES, Spelling, read_spelling
from oracle.pgn.tokens import Kind, Token

_KING, _KNIGHT = "K", "N"


@dataclass(slots=True)
class Translation:
    """With a `fault` the game cannot be converted, and `words` are only the moves before it."""

    words: list[str] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    fault: Remark | None = None


def translate(game: WrittenGame) -> Translation:
    if game.fault:
        return Translation(fault=game.fault)
    spellings = {word.text: spelling for word in game.words if (spelling := read_spelling(word.text))}
    doubtful = {text for text, spelling in spellings.items() if spelling.has_latin_k}
    latin_k = _latin_k_by_style(game, list(spellings.values())) if doubtful else _KING
    if latin_k:
        return _replay(game, latin_k)
    return _settle_latin_k(game, next(word for word in game.words if word.text in doubtful))


def _latin_k_by_style(game: WrittenGame, spellings: list[Spelling]) -> str | None:
    """What a Latin K stands for, if the way the rest of the game is written tells."""
    english = any(spelling.has_english_letter for spelling in spellings)
    russian = any(spelling.has_russian_letter for spelling in spellings)
    if english != russian:
        return _KING if english else _KNIGHT
    if game.is_pgn and not russian and not any(spelling.typed_in_russian for spelling in spellings):
        return _KING
    return None


def _settle_latin_k(game: WrittenGame, first: Token) -> Translation:
    """Try both readings, and accept one only if the other fails."""
    king, knight = _replay(game, _KING), _replay(game, _KNIGHT)
    if king.fault and knight.fault:
        return max(king, knight, key=lambda reading: len(reading.words))
    if not king.fault and not knight.fault:
        cause = "a Latin K is ambiguous here: write Кр for every king and a Russian К for every knight"
        return Translation(fault=Remark.at(first, cause))
    legal, piece = (knight, "knight") if king.fault else (king, "king")
    legal.notes.append(Remark.at(first, f"a Latin K is read as the {piece}, the only legal reading"))
    return legal


def _replay(game: WrittenGame, latin_k: str) -> Translation:
    translation = Translation()
    board = chess.Board()
    for token in game.main_line:
        if token.kind == Kind.NUMBER:
            cause = _check_number(board, token.text)
        else:
            cause = _play(board, token, latin_k, translation)
        if cause:
            translation.fault = Remark.at(token, cause)
            break
    return translation


def _check_number(board: chess.Board, text: str) -> str | None:
    """A number out of step is often the only sign that a move was lost."""
    number = text.rstrip(". ")
    is_in_step = not number or number.lstrip("0") == str(board.fullmove_number)
    if is_in_step and (board.turn == chess.BLACK or text.count(".") < 2):
        return None
    return f"move number out of order: {_whose_move(board)} is due"


def _play(board: chess.Board, token: Token, latin_k: str, translation: Translation) -> str | None:
    """Add the move to the board and the translation, or say why it cannot be played."""
    if token.text.rstrip("!?") in NULL_MOVES:
        return f"{_whose_move(board)} is a null move, which a contest file cannot hold"
    spelling = read_spelling(token.text)
    if spelling is None:
        return f"unknown text where {_whose_move(board)} is due"
    try:
        move = find_move(board, spelling, latin_k)
    except chess.AmbiguousMoveError:
        return f"{_whose_move(board)} is ambiguous: more than one piece can make it"
    except chess.IllegalMoveError:
        return f"{_whose_move(board)} is illegal"
    word = push_and_write(board, move)
    if not translation.notes and _has_false_mark(spelling, word):
        translation.notes.append(Remark.at(token, f"a wrong capture or check mark, written as {word}"))
    translation.words.append(word)
    return None


def _has_false_mark(spelling: Spelling, word: str) -> bool:
    """Short notation may leave marks out, but a mark that is untrue hints at a slip in the record."""
    is_sign_false = bool(spelling.sign) and spelling.capture != (":" in word)
    return is_sign_false or (spelling.check and word[-1] not in "+X")


def _whose_move(board: chess.Board) -> str:
    return f"{chess.COLOR_NAMES[board.turn].capitalize()}'s move {board.fullmove_number}"
