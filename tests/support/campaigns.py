"""A campaign on another program that counts positions, not seconds, so that a slow machine finds the same."""

from fuzz.campaign.batches import Batch, run_batch, shrink_difference
from fuzz.campaign.findings import Finding, merged
from fuzz.campaign.schedule import program_schedule
from fuzz.search.coverage import Coverage


def first_findings(program, positions, seed=0):
    coverage = Coverage()
    for index, work in enumerate(program_schedule(), 1):
        coverage.add(run_batch(Batch(program, coverage, seed << 32 | index, 600, work)).new)
        if coverage.whole_games["search"] >= positions:
            break
    return merged(
        Finding(shrink_difference(program, each), 1, False, coverage.found_at[cause])
        for cause, each in coverage.examples.items()
    )
