from django.db.models import F, Q

from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import forget_history
from tournaments.reports.models import Entrant
from tournaments.rounds.models import Board, Play, Round, Starter


def erase(person: Person) -> None:
    """A starter who came from another program's file, or as a newcomer, may have no record."""
    played = Entrant.of_every_pool.filter(player__in=person.players).values("report__event")
    loose = Starter.objects.filter(player=None, entry__player=None) if person.player else Starter.objects.none()
    anywhere = Q() if person.namesakes else Q(identity="")
    loose = person.mentions.likely_rows(loose.filter(Q(play__section__event__in=played) | anywhere), "name")
    own = Starter.objects.filter(
        Q(player__in=person.players)
        | Q(entry__player__in=person.players)
        | Q(public_id__in=person.ids)
        | Q(pk__in=[each.pk for each in loose if person.has_name(each.name)])
    )
    Play.objects.filter(pk__in=own.values("play")).update(version=F("version") + 1)
    forget_history(own)
    own.update(name=STAND_IN, alias="", club="", note="")
    for starter in person.mentions.likely_rows(Starter.objects.all(), "note"):
        if not person.has_name(starter.name):
            Starter.objects.filter(pk=starter.pk).update(note=person.mentions.replaced(starter.note, STAND_IN))


PERSONAL_DATA = PersonalData(
    models=(Board, Play, Round, Starter),
    not_searched={
        Play: ["tie_breaks", "set_aside", "empty_seats", "hall_tables"],
        Round: ["tables", "as_paired", "hall_tables"],
    },
    erase=erase,
)
