"""A row of the register counts as verified. Until its first open event, its start follows its highest grade."""

from collections.abc import Collection, Sequence
from datetime import date

from federation.register.models import Player, Title
from federation.rulebook.rules import Rulebook
from ratings.pools import rules as pool_rules
from ratings.pools.models import Profile, Rating, Step
from ratings.pools.queries import players as player_queries


def title_levels() -> dict[str, int]:
    return dict(Title.objects.values_list("code", "level"))


def start_of_grade(grade: Title | None, rules: Rulebook) -> int | None:
    return pool_rules.graded_start(grade.level, title_levels(), rules) if grade else None


def profiles(players: Collection[int], rules: Rulebook) -> dict[int, Profile]:
    """The missing ones come unsaved, from the register."""
    found = Profile.objects.in_bulk(players)
    if missing := [player for player in players if player not in found]:
        levels = title_levels()
        for player, grade in player_queries.grades(missing).items():
            start = pool_rules.graded_start(grade.level, levels, rules) if grade else None
            found[player] = Profile(player_id=player, start=start, grade=grade)
    return found


def fixed_starts(players: Collection[int], rules: Rulebook) -> dict[int, int | None]:
    """Of players merged into one, the first verification counts; of two alike, the one with the higher grade."""
    whose = player_queries.with_aliases(players)
    last_first = sorted(profiles(whose, rules).values(), key=lambda p: (p.source, -(p.start or 0)), reverse=True)
    return {whose[profile.pk]: profile.start for profile in last_first}


def starts(players: Collection[int], rules: Rulebook, first_day: date, order: str | None = None) -> dict[int, int]:
    """It is for an event that begins on that day. Someone with no grade may have had a first event before its
    `order`."""
    found = fixed_starts(players, rules)
    ungraded = [player for player, start in found.items() if start is None]
    firsts = Step.objects.filter(player__in=ungraded, is_first=True, **({"order__lt": order} if order else {}))
    earlier = dict(firsts.order_by("-order").values_list("player", "before"))
    for player, born in Player.objects.filter(pk__in=ungraded).values_list("pk", "birth_date"):
        found[player] = earlier.get(player) or pool_rules.ungraded_start(born, first_day, rules)
    return {player: start for player, start in found.items() if start is not None}


def ratings_for_entry(pool: str, players: Sequence[int], rules: Rulebook, first_day: date) -> dict[int, int]:
    """It returns today's rating in the pool, or the start of someone who has not played in it."""
    rated = dict(Rating.objects.filter(pool=pool, player__in=players).values_list("player", "rating"))
    return rated | starts([player for player in players if player not in rated], rules, first_day)
