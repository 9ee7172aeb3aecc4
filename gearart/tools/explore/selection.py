"""Trying many candidates, and choosing a varied set of the best."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np

from gearart.design.design import Design
from gearart.errors import GearartError, OnProgress, no_progress, warn
from gearart.tools.workers import process_map
from . import ExploreJob
from .editions import numbered
from .trial import Entry, NoProposal, try_candidate, unseeded

_LEAST_EXTRA = 120  # candidates beyond the count, when ranking; fewer if each must be simulated
_MOST_ROUNDS = 5
_GIVE_UP_AFTER = 24
_ALIKE = 0.12, 0.6  # fingerprints this far apart count as the same, and as unrelated


@dataclass(frozen=True)
class Candidate:
    """A design that `gearart.explore` chose. Its measures run from 0 to 1."""

    design: Design
    score: float
    measures: dict[str, float]


def as_candidate(entry: Entry) -> Candidate:
    measures = {name: round(value, 3) for name, value in entry.merit._asdict().items()}
    return Candidate(entry.design, round(entry.merit.score, 3), measures)


def choose_designs(job: ExploreJob, progress: OnProgress = no_progress) -> list[Entry]:
    """The best first. Candidates are numbered, so the workers' timing plays no part."""
    settings = job.settings
    is_slow = any(figure.kind.simulates for figure in job.draft.figures)
    extra = max(job.wanted, _LEAST_EXTRA // (6 if is_slow else 1)) if settings.rank else 0
    wanted = job.wanted + extra
    batch = max(wanted, 24)
    entries: dict[object, Entry] = {}
    refusals: list[GearartError] = []
    with process_map(settings.workers, batch) as mapped:
        for first in range(0, _MOST_ROUNDS * batch, batch):
            before = len(entries)
            outcomes = mapped(partial(try_candidate, job), range(first, first + batch))
            for number, outcome in enumerate(outcomes, first + 1):
                if isinstance(outcome, GearartError):
                    refusals.append(outcome)
                else:
                    entries.setdefault(unseeded(outcome.design), outcome)
                progress(max(len(entries) / wanted, number / (_MOST_ROUNDS * batch)))
                misses = sum(isinstance(error, NoProposal) for error in refusals[:_GIVE_UP_AFTER])
                if len(entries) == wanted or (not entries and misses == _GIVE_UP_AFTER):
                    break
            if len(entries) in (before, wanted) or len(entries) >= (wanted + job.wanted) / 2:
                break

    if not entries:
        (field, _), *_ = Counter(error.field for error in refusals).most_common()
        raise next(error for error in refusals if error.field == field)
    if len(entries) < job.wanted:
        found = f"only {len(entries)} of {job.wanted} different designs were found"
        warn(f"{found}; ask for less, or hold fewer values", "count")
    pool = list(entries.values())
    picks = _ranked(pool, job.wanted) if settings.rank else pool
    for caution, times in Counter(text for pick in picks for text in pick.cautions).most_common(3):
        field, _, problem = caution.partition(": ")
        warn(f"{problem} (in {times} of the {len(picks)} designs)", field)
    return [
        pick._replace(design=pick.design.replace(edition=numbered(pick.design.edition, step)))
        for step, pick in enumerate(picks)
    ]


def _ranked(pool: list[Entry], count: int) -> list[Entry]:
    """Takes the best each time, then marks down all that look like it."""
    scores = np.array([(e.merit.score + 1e-6) * (0.05 if e.cautions else 1) for e in pool])
    fingerprints = np.array([entry.fingerprint for entry in pool])
    novelty = np.ones(len(pool))
    picks = []
    for _ in range(min(count, len(pool))):
        picks.append(best := int((scores * novelty).argmax()))
        distances = np.sqrt(((fingerprints - fingerprints[best]) ** 2).sum(axis=1))
        novelty = np.minimum(novelty, np.interp(distances, (0, *_ALIKE), (0, 0.02, 1)))
        novelty[best] = -1
    return [pool[index] for index in picks]
