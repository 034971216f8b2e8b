"""A whole class's grades, and the mistakes that its pupils share."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from vasyuki.authoring.solutions.cards import MOST_CARDS, Card
from vasyuki.authoring.solutions.grade import Grade, Grader, Ungraded
from vasyuki.authoring.solutions.submissions import Submission
from vasyuki.keys import grouped_by

_MOST_SHARED = 10


@dataclass(frozen=True)
class SharedMistake:
    card: Card
    author: str
    """The card is taken from this pupil's page."""
    pupils: list[str]
    """These pupils get the card's game wrong."""


@dataclass(frozen=True)
class ClassResults:
    grades: dict[str, Grade | Ungraded]
    """Each grade stands under its submission's name."""
    names: dict[str, str]
    """Each submission has a pupil's name here. It has no suffix, unless two names would then be the same."""
    shared: list[SharedMistake]
    """The mistake that most pupils make comes first."""
    is_confined: bool

    @property
    def has_more_mistakes(self) -> bool:
        """Tell whether some pupil's page has a cause that is not among the shared ones."""
        graded = (grade for grade in self.grades.values() if isinstance(grade, Grade))
        return len({card.cause for grade in graded for card in grade.cards}) > len(self.shared)


def grade_class(
    grader: Grader, submissions: Sequence[Submission], show: Callable[[int, float, int], None]
) -> ClassResults:
    """Grade every submission. `show` is given the place of the one in hand, and then its own progress."""
    grades = {}
    for place, submission in enumerate(submissions):
        show(place, 0, 0)
        grades[submission.name] = grader.grade(submission, partial(show, place))
    graded = {name: grade for name, grade in grades.items() if isinstance(grade, Grade)}
    authors = Counter(submission.author for submission in submissions)
    names = {
        submission.name: submission.author if authors[submission.author] == 1 else submission.name
        for submission in submissions
    }
    return ClassResults(grades, names, _shared_mistakes(grader, graded), grader.builder.sandbox is not None)


def _shared_mistakes(grader: Grader, grades: dict[str, Grade]) -> list[SharedMistake]:
    """Take the shortest game of each of the commonest causes, and run every program on those games."""
    shown = [(card, name) for name, grade in grades.items() for card in grade.cards[:MOST_CARDS]]
    by_cause = grouped_by(shown, lambda pair: pair[0].cause)
    commonest = sorted(by_cause.values(), key=len, reverse=True)[:_MOST_SHARED]
    chosen = [min(cards, key=lambda pair: len(pair[0].example.case.game)) for cards in commonest]

    cases = [card.example.case for card, _ in chosen]
    failing = {name: grader.fails(grade, cases) for name, grade in grades.items()}
    shared = [
        SharedMistake(card, author, [name for name in grades if failing[name][place]])
        for place, (card, author) in enumerate(chosen)
    ]
    return sorted(shared, key=lambda mistake: -len(mistake.pupils))
