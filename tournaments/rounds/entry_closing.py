from django.db.models import Exists, OuterRef

from tournaments.competitions.signals import entry_closings
from tournaments.rounds.models import Starter


@entry_closings.register()
def numbers_are_drawn() -> Exists:
    return Exists(Starter.objects.filter(play=OuterRef("pk")))
