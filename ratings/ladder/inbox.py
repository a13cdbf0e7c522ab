from collections.abc import Iterator

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.models import User
from federation.web.inbox import MAX_TASKS, Task, task_sources
from ratings.ladder.models import Game, Room


@task_sources.register(order=20, system="ladder")
def open_rooms(user: User) -> Iterator[Task]:
    disputed = Count("games", filter=Q(games__state=Game.State.DISPUTED))
    for room in Room.objects.filter(organiser=user, closed_at=None).annotate(disputed=disputed)[:MAX_TASKS]:
        if room.disputed:
            yield Task(_("Settle disputed games"), room.desk_url, room.name, timezone.localdate(), room.disputed)
        elif not room.is_site:
            yield Task(
                _("Run the club night, and close it"), room.desk_url, room.name, timezone.localdate(room.opened_at)
            )
