"""From shrunk differences to findings, so that one bug is one finding and does not hide another."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from fuzz.subjects.causes import Cause, Disagreement, Pattern
from fuzz.subjects.subject import Difference

MOST_ON_A_TOPIC = 8

_MANY_PIECES = 3
"""A bug that shows for so many kinds of piece in one family of situations is taken to be about none."""


@dataclass
class Finding:
    difference: Difference
    count: int
    is_known: bool
    """Whether a finding that the corpus already held shows it."""
    found_at: int


def merged(findings: Iterable[Finding]) -> list[Finding]:
    """Each takes in those whose last move is in a situation like its own, and shows the shortest game."""
    findings = sorted(findings, key=lambda each: (each.difference.size, str(each.difference.game)))
    causes = {each.difference.cause for each in findings}
    pieces = Counter(
        (_question(cause), _any_piece(cause.pattern))
        for cause in causes
        if isinstance(cause, Disagreement) and cause.pattern
    )

    def explains(first: Difference, later: Difference) -> bool:
        one, other = first.cause, later.cause
        if one == other or not (isinstance(one, Disagreement) and isinstance(other, Disagreement)):
            return one == other
        if first.place is not None and first.place == later.place:
            return True
        patterns = [Pattern.of(each) for each in later.situations]
        if one.pattern and pieces[_question(one), _any_piece(one.pattern)] >= _MANY_PIECES:
            return _question(one) == _question(other) and _any_piece(one.pattern) in map(_any_piece, patterns)
        return _question(one) == _question(other) and one.pattern in patterns

    def is_special_case(finding: Finding) -> bool:
        one = finding.difference
        return any(explains(each.difference, one) and not explains(one, each.difference) for each in findings)

    kept: list[Finding] = []
    shortest: dict[Cause, Difference] = {}
    for finding in sorted(findings, key=is_special_case):
        topic = _question(finding.difference.cause)
        on_topic = [each for each in kept if _question(each.difference.cause) == topic]
        earlier = [each for each in kept if explains(each.difference, finding.difference)]
        if earlier or len(on_topic) == MOST_ON_A_TOPIC:
            first = (earlier or on_topic)[0]
            first.count += finding.count
            if earlier:
                first.is_known |= finding.is_known
                first.found_at = min(first.found_at, finding.found_at)
                if finding.difference.size < shortest.get(first.difference.cause, first.difference).size:
                    shortest[first.difference.cause] = finding.difference
        else:
            kept.append(replace(finding))
    return [replace(each, difference=shortest.get(each.difference.cause, each.difference)) for each in kept]


def _any_piece(pattern: Pattern) -> Pattern:
    return pattern._replace(piece="")


def _question(cause: Cause) -> Cause | None:
    return replace(cause, pattern=None) if isinstance(cause, Disagreement) else None
