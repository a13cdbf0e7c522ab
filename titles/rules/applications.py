"""An application by norms needs these things (art. 10)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from dateutil.relativedelta import relativedelta

from federation.core.findings import error
from federation.rulebook.rules import Rulebook
from tournaments.checks.eligibility import Condition


@dataclass(frozen=True)
class Evidence:
    """This is one norm, or one event that gave none. An event gives a player at most one for a title."""

    event: str
    last_day: date
    games: int
    lost: bool = False


def valid_until(last_day: date, rules: Rulebook) -> date:
    """It returns the last day on which a norm can be used. Where that year has no 29 February, it is the 28th."""
    return last_day + relativedelta(years=rules.norm_years)


def warning_day(last_day: date, rules: Rulebook) -> date:
    return valid_until(last_day, rules) - relativedelta(months=rules.expiry_warning_months)


def counts(norm: Evidence, day: date, rules: Rulebook) -> bool:
    return not norm.lost and day <= valid_until(norm.last_day, rules)


def day_of_application(first_sent: date | None, norms: Sequence[Evidence], today: date) -> date:
    """A returned application keeps its day, unless it now relies on a later event."""
    return first_sent if first_sent and all(norm.last_day <= first_sent for norm in norms) else today


def title_not_held(held: bool) -> Condition:
    return Condition(not held, error("application_title.held" if held else "application_title"))


def other_events(without_norm: Sequence[Evidence], day: date, rules: Rulebook) -> list[Evidence]:
    """It returns the events for the title in which no norm was made, where the rulebook lets their games count."""
    in_time = [each for each in without_norm if each.games and each.last_day <= day and counts(each, day, rules)]
    return in_time if rules.games_from_any_title_event else []


def checklist(
    norms: Sequence[Evidence], day: date, held: bool, rules: Rulebook, without_norm: Sequence[Evidence] = ()
) -> Iterator[Condition]:
    valid = [norm for norm in norms if counts(norm, day, rules)]
    events, games = len(valid), sum(norm.games for norm in valid)
    least_events, least_games = rules.application_events, rules.application_games
    yield Condition(events >= least_events, error("application_events", events=events, least=least_events))
    if others := other_events(without_norm, day, rules):
        more, names = sum(each.games for each in others), "、".join(each.event for each in others)
        found = error("application_games.other", games=games, more=more, events=names, least=least_games)
        yield Condition(games + more >= least_games, found)
    else:
        yield Condition(games >= least_games, error("application_games", games=games, least=least_games))
    if len(valid) == len(norms):
        yield Condition(True, error("application_years", years=rules.norm_years, day=day.isoformat()))
    for norm in norms:
        if norm.lost:
            yield Condition(False, error("application_norm_lost", event=norm.event))
        elif norm not in valid:
            until = valid_until(norm.last_day, rules).isoformat()
            yield Condition(False, error("application_years.expired", event=norm.event, day=until))
    yield title_not_held(held)
