"""A survey from start to summary, with a file that lets it be resumed."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial

from ...engine.errors import OptionError
from ...engine.variants import DEFAULT_RULES
from ..limit import Limit
from ..solution import Goal
from .records import FileName, record_of, settings_of, survey_line
from .seed_ranges import checked_seeds, uncovered
from .store import opened_survey
from .summary import Summary
from .survey import check_executor, over_seeds, over_slow_seeds, question


def run_survey(
    seeds: range,
    out: FileName | None = None,
    goal: Goal | str = Goal.WIN,
    limit: Limit | None = None,
    *,
    resume: bool = False,
    line: bool = True,
    players: int = 1,
    rules: str = DEFAULT_RULES,
    workers: int | None = None,
    scheduler: str | None = None,
    prove: bool = False,
    progress: Callable[[Summary, str], object] | None = None,
    **options: object,
) -> Summary:
    """Like `survey`, but writes the survey file `out`, and returns the summary.

    A file that exists is never overwritten; `resume` goes on with it. Without `line`, records
    leave out their lines of play. `progress` gets the summary so far with each new record, as
    JSON text, and once with no text before the first.

    With `prove`, records come as their proofs end, so that a stop loses only those under way.
    """
    if resume and out is None:
        raise OptionError("--resume needs --out FILE, the file to go on with")
    check_executor(workers, scheduler)
    asked = question(rules, {"players": players, **options}, goal, limit, prove)
    summary = Summary(settings := settings_of(asked, checked_seeds(seeds).start, line))
    with ExitStack() as stack:
        file = None if out is None else stack.enter_context(opened_survey(out))
        left = file.begin(settings, seeds, resume, survey_line, summary.add) if file else seeds
        solving = partial(record_of, asked, line)
        if prove:
            records = over_slow_seeds(solving, uncovered(seeds, summary.seeds), workers, scheduler)
        else:
            records = over_seeds(solving, left, workers, scheduler)
        report = progress or (lambda *_: None)
        report(summary, "")
        for outcome, record in stack.enter_context(closing(records)):
            if file:
                file.append(record)
            summary.add(outcome)
            report(summary, record)
    return summary
