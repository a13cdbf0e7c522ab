from collections.abc import Iterable, Sequence
from datetime import date

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import get_language

from federation.audit.caching import cached_table
from federation.core.names import name_key
from federation.core.querysets import rows_for
from federation.core.traditional import to_traditional
from federation.register.models import Award, Player, Title


def is_grade(title: Title) -> bool:
    """An amateur's grade is any title below the masters'."""
    return title.level < titles_by_code()["master"].level


def all_grades() -> QuerySet[Title]:
    return Title.objects.filter(level__lt=titles_by_code()["master"].level)


@cached_table
def all_titles() -> Sequence[Title]:
    """The highest comes first."""
    return list(Title.objects.all())


def titles_by_code() -> dict[str, Title]:
    return {title.code: title for title in all_titles()}


def title_names() -> dict[str, str]:
    """It goes by code, in the reader's language."""
    if (language := get_language()) == "zh-hant":
        return {title.code: to_traditional(title.name_zh) for title in all_titles()}
    return {title.code: title.name_zh if language == "zh-hans" else title.name_en for title in all_titles()}


def title_key(spelling: str) -> str:
    return name_key(spelling).replace("-", "").replace("_", "")


def titles_by_spelling() -> dict[str, Title]:
    return {
        title_key(spelling): title
        for title in Title.objects.all()
        for spelling in (title.code, title.name_zh, title.name_en, *title.spellings.splitlines())
        if spelling.strip()
    }


def awards_held(day: date) -> QuerySet[Award]:
    """A revoked title counts as never held."""
    begun, not_ended = Q(awarded_on=None) | Q(awarded_on__lte=day), Q(withdrawn_on=None) | Q(withdrawn_on__gt=day)
    return Award.objects.filter(begun, not_ended, revoked_on=None)


def awards_shown() -> QuerySet[Award]:
    """It returns those held today that the public may see."""
    return awards_held(timezone.localdate()).filter(player__is_hidden=False)


def awards_of(player: Player) -> list[Award]:
    """It includes revoked ones, the highest title first. They are kept with this instance of the player."""
    if "_awards" not in vars(player):
        awards, titles = list(player.awards.order_by("-pk")), {title.pk: title for title in all_titles()}
        for award in awards:
            award.title = titles.get(award.title_id) or award.title
        vars(player)["_awards"] = sorted(awards, key=lambda award: (-award.title.level, award.title.for_women))
    return list(vars(player)["_awards"])


def held_today(player: Player) -> list[Award]:
    today = timezone.localdate()
    standing = (award for award in awards_of(player) if not (award.revoked_on or award.withdrawn_on))
    return [award for award in standing if (award.awarded_on or today) <= today]


def awards_lowest_first(day: date) -> QuerySet[Award]:
    return awards_held(day).order_by("title__level", "-title__for_women", "title_id")


def best_titles(day: date, players: Iterable[int] | None = None) -> dict[int, Title]:
    """It returns each player's highest title on that day; of two on one level, the open one."""
    titles = {title.pk: title for title in all_titles()}
    awards = awards_lowest_first(day).values_list("player", "title")
    lowest_first = rows_for(awards, "player", None if players is None else set(players))
    return {player: titles.get(title) or Title.objects.get(pk=title) for player, title in lowest_first}
