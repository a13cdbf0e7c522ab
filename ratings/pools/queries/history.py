from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from federation.register.models import Player
from ratings.national.engine.records import WIN
from ratings.pools import rules
from ratings.pools.models import Step
from ratings.pools.queries import players


@dataclass(frozen=True)
class RatedRound:
    number: int
    colour: str  # r or b, or empty where the report doesn't say
    opponent: Player | None  # empty for a hidden player, and under an alias
    opponent_rating: int | None  # empty under an alias: the leaderboard would name its bearer
    score: int
    change: int | None  # in hundredths; empty under an alias, as it gives the rating away


def steps_of(player: Player, pool: str, real_record: bool = False) -> QuerySet[Step]:
    """The latest comes first. Only the real record has the pseudonymous events."""
    steps = Step.objects.filter(player=player, pool=pool).order_by("-order")
    return (steps if real_record else steps.filter(event__is_public=True)).select_related(
        "event__result", "event__rulebook"
    )


def with_rounds(player: Player, steps: Sequence[Step], unmasked: bool = False) -> list[tuple[Step, list[RatedRound]]]:
    """Only staff see a pseudonymous event's opponents `unmasked`."""
    own = players.with_aliases([player.pk])
    sides = {
        step.pk: sorted(
            (round, colour * known, opponent, score)
            for red, black, red_score, round, known in step.event.result.games
            for one, opponent, colour, score in ((red, black, "r", red_score), (black, red, "b", WIN - red_score))
            if one in own
        )
        for step in steps
    }
    now = players.survivors({side[2] for games in sides.values() for side in games})
    shown = players.shown_players(now.values())
    theirs = Step.objects.filter(event__in=[step.event_id for step in steps], player__in={*now, *now.values()})
    ratings = {(event, key): before for event, key, before in theirs.values_list("event", "player", "before")}

    def rounds(step: Step) -> list[RatedRound]:
        found = []
        for number, colour, key, score in sides[step.pk]:
            # Until the replay after a merge reaches this event, the opponent's step is under the other key.
            rating = ratings.get((step.event_id, now[key]), ratings.get((step.event_id, key)))
            if not (step.event.is_public or unmasked):
                found.append(RatedRound(number, colour, None, None, score, None))
            elif rating is not None:
                change = rules.game_change(step.before, rating, score, step.k, step.event.rulebook.rules)
                found.append(
                    RatedRound(number, colour, shown.get(now[key]), rating, score, rules.rounded(100 * change))
                )
        return found

    return [(step, rounds(step)) for step in steps]
