from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.jobs import services as jobs
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import delete_on_commit
from federation.privacy.sheets import DataSheet, data_sheet
from federation.register.models import Player
from ratings.imported_lists.models import OldEntry, OldList
from ratings.national.closing.digests import content_digest, digest
from ratings.national.closing.inputs import Sources
from ratings.national.closing.storage import stored_tables
from ratings.national.engine.records import DRAW, LOSS, WIN
from ratings.national.lists import downloads
from ratings.national.models import (
    Highlights,
    LastGame,
    LedgerLine,
    ListEntry,
    ListFile,
    Participation,
    Result,
    Revision,
)
from ratings.national.players.queries import games_of
from ratings.national.queries import PENDING, current_revisions

HASHED = (Revision.State.PUBLISHED, *PENDING)


def _entries(person: Person) -> QuerySet[ListEntry]:
    # The table's one index of players begins with the revision.
    return ListEntry.objects.filter(
        revision__in=list(Revision.objects.values_list("pk", flat=True)), player__in=person.players
    )


def holdings(person: Person) -> Iterator[DataSheet]:
    figures = {"name": _("Name"), "unit": _("Unit"), "rating": _("Rating"), "rank": _("Rank")}
    entries = _entries(person).filter(revision__is_current=True).select_related("revision").defer("revision__inputs")
    yield data_sheet(
        _("Rating lists"),
        entries.order_by("revision__list_name"),
        {
            "revision.list_name": _("Rating list"),
            **figures,
            "change": _("Change"),
            "games": _("Games"),
            "peak": _("Peak"),
        },
    )
    old = OldEntry.objects.filter(player__in=person.players).select_related("old_list").order_by("old_list__day")
    yield data_sheet(_("Old lists"), old, {"old_list": _("Rating list"), **figures})
    last_games = LastGame.objects.filter(player__in=person.players, day__isnull=False)
    yield data_sheet(_("Last game before the opening list"), last_games, {"day": _("Date")})
    games = games_of(person.player) if person.player else []
    opponents, scores = Player.objects.in_bulk({game.opponent for game in games}), {WIN: "1", DRAW: "½", LOSS: "0"}
    rows = [(g.result.name, g.round, opponents[g.opponent].name, scores[g.score]) for g in games]
    yield DataSheet(_("Games in national events"), [_("Event"), _("Round"), _("Opponent"), _("Score")], rows)


def erase(person: Person) -> None:
    _entries(person).update(name=STAND_IN)
    old = Q(player__in=person.players)
    if person.player:
        loose = person.mentions.likely_rows(OldEntry.objects.filter(player=None), "name")
        own = (e for e in loose if person.has_name(e.name) and (e.stated_id in person.ids or not person.namesakes))
        old |= Q(pk__in=[entry.pk for entry in own])
    OldEntry.objects.filter(old | Q(suggested__in=person.players)).update(name=STAND_IN, suggested=None)
    for path in Path(settings.MEDIA_ROOT, "period-workbooks").rglob("*.xlsx"):
        delete_on_commit(path)


@contextmanager
def renew_checksums(person: Person) -> Iterator[None]:
    """A list's digest covers its names, and the next list's inputs pin that digest."""
    named = Revision.objects.filter(state__in=HASHED, pk__in=set(_entries(person).values_list("revision", flat=True)))
    intact = [each for each in named.defer("inputs") if content_digest(*stored_tables(each)) == each.content_digest]
    in_order = {revision.pk for revision, todays in _todays_inputs() if _agrees(revision, todays)}
    yield
    for revision in intact:
        old, new = revision.content_digest, content_digest(*stored_tables(revision))
        Revision.objects.filter(pk=revision.pk).update(content_digest=new)
        for later in Revision.objects.filter(opening=revision, inputs__opening=old):
            if digest(later.inputs) == later.input_digest:
                later.inputs["opening"] = new
                later.input_digest = digest(later.inputs)
                later.save(update_fields=["inputs", "input_digest"])
    # A list that needed no revision before needs none now.
    for revision, todays in _todays_inputs():
        if revision.pk in in_order and not _agrees(revision, todays):
            revision.equivalent_inputs.append(todays)
            revision.save(update_fields=["equivalent_inputs"])
    downloads.discard(named)
    for key in named.filter(state=Revision.State.PUBLISHED).values_list("pk", flat=True):
        jobs.enqueue("list-files", str(key), revision_id=key)


def _agrees(revision: Revision, todays: str) -> bool:
    return todays in (revision.input_digest, *revision.equivalent_inputs)


def _todays_inputs() -> list[tuple[Revision, str]]:
    """For each published list but the opening one, it gives the digest of what it would be worked out from today."""
    if not (lists := list(current_revisions())):
        return []
    sources = Sources(lists[0].period, lists[-1].period)
    return [(revision, sources.inputs(revision.period, before).digest) for before, revision in pairwise(lists)]


PERSONAL_DATA = PersonalData(
    models=(ListEntry, Highlights, LastGame, LedgerLine, ListFile, OldEntry, OldList, Participation, Result, Revision),
    not_searched={
        ListEntry: ["public_id", "name"],
        Highlights: ["players", "counts"],
        LedgerLine: ["source"],
        ListFile: ["file"],
        OldEntry: ["stated_id", "name", "unit", "title"],
        Result: ["games", "ranked_first", "unplayed"],
        Revision: ["inputs", "equivalent_inputs", "input_changes"],
    },
    holdings=holdings,
    erase=erase,
    renew_checksums=renew_checksums,
)
