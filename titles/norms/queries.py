from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from federation.core.periods import Period
from federation.register.models import Award, Player, Title
from federation.register.queries.titles import all_titles, awards_held
from federation.rulebook.queries import rulebook_for
from federation.rulebook.rules import Rulebook
from titles.norms.models import Announcement, Norm, NormCalculation, RateTable
from titles.rules import applications
from titles.rules.norms import Grade, covers
from titles.rules.standards import NORM_TITLES
from tournaments.events.models import Event


def rules_on(day: date) -> Rulebook:
    return rulebook_for(Period.holding(day)).rules


def norm_titles() -> dict[str, Title]:
    """It goes by code, the highest first."""
    return {title.code: title for title in all_titles() if title.code in NORM_TITLES}


def covered_titles(day: date, players: Iterable[int], among: Sequence[Title] = ()) -> dict[int, set[str]]:
    """For each player, it gives the titles held on that day or covered by one that is; by default, of the norms'
    titles."""
    held = defaultdict(list)
    awards = awards_held(day).filter(player__in=players)
    for player, level, for_women in awards.values_list("player", "title__level", "title__for_women"):
        held[player].append(Grade(level, for_women))
    wanted = among or norm_titles().values()
    return defaultdict(set, {player: covered_among(wanted, grades) for player, grades in held.items()})


def covered_among(titles: Iterable[Title], held: Sequence[Grade]) -> set[str]:
    return {title.code for title in titles if covers(held, Grade(title.level, title.for_women))}


def holds(player: Player, title: Title) -> bool:
    return title.code in covered_titles(timezone.localdate(), [player.pk], [title])[player.pk]


def holders(title: Title | None) -> QuerySet[Award]:
    """Without a title, it returns the masters and grandmasters, leaving out a title that a higher one covers."""
    held = awards_held(timezone.localdate())
    if title and title.code not in NORM_TITLES:
        return held.filter(title=title).order_by("-pk")  # a grade has too many holders to sort by name
    latest_first = held.order_by("title", F("awarded_on").desc(nulls_last=True), "player__pinyin_key", "pk")
    if title:
        return latest_first.filter(title=title)
    higher = held.filter(
        Q(title__for_women=False) | Q(title__for_women=OuterRef("title__for_women")),
        player=OuterRef("player"),
        title__level__gt=OuterRef("title__level"),
    )
    return latest_first.filter(~Exists(higher), title__in=list(norm_titles().values()))


def coming_announcements() -> QuerySet[Announcement]:
    """It returns those that stand, for events that have not ended."""
    later = Announcement.objects.filter(event=OuterRef("event"), pk__gt=OuterRef("pk"))
    return Announcement.objects.select_related("event").filter(
        ~Exists(later),
        level=F("event__title_level"),
        event__sanction=Event.Sanction.GRANTED,
        event__announced_on__isnull=False,
        event__last_day__gte=timezone.localdate(),
    )


def announcement_of(event: Event) -> Announcement | None:
    """It returns the one that stands. An event whose level has changed since has none, even if it was changed back."""
    latest = event.announcements.first()
    return latest if latest and event.announced_on and latest.level == event.title_level else None


def calculation_of(event: Event) -> NormCalculation | None:
    return event.norm_calculations.filter(is_current=True).select_related("announcement").first()


def rate_table_of(event: Event) -> RateTable:
    """A later change of the rates reaches neither an announced event nor a correction."""
    fixed = announcement_of(event) or event.norm_calculations.order_by("pk").first()
    return fixed.rate_table if fixed else RateTable.in_force()


def disputed_calculations() -> QuerySet[NormCalculation]:
    return NormCalculation.objects.filter(is_current=True, basis=NormCalculation.Basis.DISPUTED).select_related("event")


def all_norms() -> QuerySet[Norm]:
    return Norm.objects.select_related("event", "player__unit", "title", "attempt")


def standing_norms() -> QuerySet[Norm]:
    return all_norms().filter(lost_on=None)


def events_without_norm(player: Player, title: Title, rules: Rulebook) -> list[applications.Evidence]:
    if not rules.games_from_any_title_event:
        return []
    attempts = player.attempts.filter(title=title, calculation__is_current=True).select_related("calculation__event")
    return [
        applications.Evidence(each.calculation.event.name, each.calculation.event.last_day, each.measure.showing.games)
        for each in attempts.order_by("calculation__event__last_day")
        if not each.measure.is_norm
    ]
