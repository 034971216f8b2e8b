"""The dialogue of bulls and cows. A side is a generator: it pauses after a turn, and ends with the game."""

import random
from collections.abc import Callable, Iterator
from enum import Enum
from itertools import count, cycle
from pathlib import Path

from vasyuki.cli.terminal import read_numbers
from vasyuki.contest.decoding import decode_game, read_limited
from vasyuki.games.bulls.rules import VARIANTS, BullsAndCows, BullsVariant, normalise
from vasyuki.games.bulls.solver import Solver
from vasyuki.games.bulls.words import OWN_LIST, word_variant
from vasyuki.referee.errors import InFile, UnreadableInput, VasyukiError

Ask = Callable[[str], str]


class Refusal(Enum):
    WORDS = "--words FILE needs --variant words"
    NEEDLESS_SECRET = "--secret has no use in --mode solve, where you hide the code"
    BAD_SECRET = "--secret must be {description}"


def load_variant(name: str, words: Path | None, encoding: str | None) -> BullsVariant:
    if name != "words":
        if words is not None:
            raise VasyukiError(Refusal.WORDS)
        return VARIANTS[name]
    if words is None:
        return word_variant(OWN_LIST.read_text(encoding="utf-8"))
    try:
        return word_variant(decode_game(read_limited(words), encoding))
    except UnreadableInput as error:
        raise InFile(words, error) from None


def play(mode: str, variant: BullsVariant, seed: int | None, secret: str | None, ask: Ask) -> None:
    if secret is not None and mode == "solve":
        raise VasyukiError(Refusal.NEEDLESS_SECRET)
    rng = random.Random(seed)
    secret = rng.choice(variant.secrets) if secret is None else normalise(secret)
    if secret not in variant.secrets:
        raise VasyukiError(Refusal.BAD_SECRET, description=variant.secret_description)

    sides = []
    if mode != "solve":
        print(f"I have hidden a code: {variant.secret_description}.")
        sides.append(_player_turns(variant, secret, ask))
    if mode != "guess":
        print(f"Think of a code: {variant.code_description}.")
        print("Answer each guess with two numbers: bulls (in their place), then cows (in another place).")
        sides.append(_computer_turns(variant, ask))
    if mode == "race":
        if rng.random() < 0.5:
            sides.reverse()
            print("By lot, I go first.")
        else:
            print("By lot, you go first.")
    for side in cycle(sides):
        if not next(side, False):
            break
    if mode == "race":
        print(f"My code was {secret}.")


def _player_turns(variant: BullsVariant, secret: str, ask: Ask) -> Iterator[bool]:
    for turn in count(1):
        # The prompt ends its line: piped input is not echoed, and the reply is in the statement's Russian.
        prompt = f"Your guess {turn}:\n"
        guess = normalise(ask(prompt))
        while not variant.allows_guess(guess):
            print(f"A guess is {variant.guess_description}.")
            guess = normalise(ask(prompt))
        reply = variant.score(guess, secret)
        print(f"На своих местах: {reply.bulls}, угадано: {reply.cows}")
        if reply == variant.win:
            print(f"You win on guess {turn}!")
            return
        yield True


def _computer_turns(variant: BullsVariant, ask: Ask) -> Iterator[bool]:
    solver = Solver.start(variant)
    for turn in count(1):
        reply = _ask_reply(variant, f"My guess {turn}: {solver.guess}\n", ask)
        informed = solver.after(reply)
        if informed is None:
            # The slip may be in any of the replies, so asking for the last one again would not mend it.
            print("No code fits these replies: one of them is wrong.")
            return
        if reply == variant.win:
            print(f"I win on guess {turn}!")
            return
        solver = informed
        yield True


def _ask_reply(variant: BullsVariant, prompt: str, ask: Ask) -> BullsAndCows:
    while True:
        numbers = read_numbers(ask(prompt), 2)
        if numbers is None:
            print("A reply is two numbers with a space between them: bulls, then cows.")
        elif variant.allows_reply(BullsAndCows(*numbers)):
            return BullsAndCows(*numbers)
        else:
            print("No code fits that reply. Count again.")
