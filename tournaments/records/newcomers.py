"""A newcomer joins the register only when the results are approved. Until then the search leads to the live card."""

from django.db.models import Count, Max, QuerySet
from django.urls import reverse
from django.utils import timezone

from federation.audit.caching import cached
from federation.core.names import name_key, syllables
from federation.register.models import Player
from federation.register.signals import newcomer_finders
from tournaments.events.models import Report
from tournaments.rounds.models import Starter
from tournaments.rounds.queries import public_plays

Found = tuple[str, str, str]


def _starters() -> QuerySet[Starter]:
    plays = public_plays().filter(section__event__pseudonymous=False)
    plays = plays.filter(section__event__first_day__lte=timezone.localdate())
    plays = plays.exclude(section__event__reports__state=Report.State.APPROVED)
    return Starter.objects.filter(play__in=plays, player=None, entry__player=None)


def _index() -> list[tuple[tuple[str, str, str], Found]]:
    """As on the live pages, someone who bears a hidden player's name is hidden too."""
    rows = list(_starters().order_by("-play", "no").values_list("name", "play__section__event__name", "play", "no"))
    namesakes = Player.objects.filter(is_hidden=True, name_key__in={name_key(row[0]) for row in rows})
    hidden, index = set(namesakes.values_list("name_key", flat=True)), []
    for name, event, play, no in rows:
        if name_key(name) not in hidden:
            sounds = syllables(name)
            keys = (name_key(name), "".join(sounds), "".join(sound[:1] for sound in sounds))
            index.append((keys, (name, event, reverse("live_card", args=[play, no]))))
    return index


@newcomer_finders.register()
def find_newcomers(query: str) -> list[Found]:
    if not (typed := name_key(query)):
        return []
    version = _starters().aggregate(count=Count("pk"), last=Max("pk"))
    index = cached(("newcomers",), _index, version=str(version)) if version["count"] else []
    return [found for keys, found in index if any(key.startswith(typed) for key in keys)]
