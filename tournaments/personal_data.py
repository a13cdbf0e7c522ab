from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.names import unit_key
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.sheets import DataSheet, data_sheet
from federation.register.queries.units import units_by_key
from tournaments.crosstable.draft import Identity
from tournaments.events.models import ArbiterPost, Event, Report
from tournaments.reports.models import Comment, Entrant, Upload
from tournaments.reports.queries.arbiter_records import duties_of, table

DRAFTS = ((Report, "content"), (Upload, "replaced"))  # where a draft is stored


def holdings(person: Person) -> Iterator[DataSheet]:
    entrants = Entrant.of_every_pool.filter(player__in=person.players, report__state=Report.State.APPROVED)
    yield data_sheet(
        _("Events"),
        entrants.select_related("report__event", "unit").defer("report__content").order_by("report__event__last_day"),
        {"report.event": _("Event"), "report.event.last_day": _("Last day"), "unit": _("Unit"), "rank": _("Rank")}
        | {"games": _("Games"), "alias": _("Alias")},
    )
    if person.arbiter:
        header, *rows = table(duties_of(person.arbiter))
        yield DataSheet(_("Work record"), list(map(str, header)), rows)


class Rows:
    """It tells the person's rows of a draft from a namesake's. An unapproved row may have no ID yet."""

    def __init__(self, person: Person) -> None:
        entrants = Entrant.of_every_pool.filter(player__in=person.players)
        self.person, self.numbers = person, set(entrants.values_list("report", "no"))
        self.played = set(entrants.values_list("report__event", flat=True))
        theirs = Entrant.of_every_pool.filter(player__in=person.namesakes).values_list("report", "no", "report__event")
        self.numbers_of_others = {(report, no) for report, no, _event in theirs}
        self.played_by_others = {event for _report, _no, event in theirs}
        homes = {*(each.unit_id for each in person.records), *(each.unit_id for each in person.former)}
        self.units = {key for key, unit in units_by_key().items() if unit.pk in homes}

    def drafts(self) -> Iterator[tuple[Report | Upload, str]]:
        """It returns those that may name the person."""
        for model, field in DRAFTS:
            keys = set(self.person.likely_keys(model, field))
            for key in keys | ({report for report, _no in self.numbers} if model is Report else set()):
                yield model.objects.get(pk=key), field

    def is_own(self, row: Mapping[str, Any], holder: Report | Upload) -> bool:
        person, place = self.person, (holder.pk if isinstance(holder, Report) else None, row["no"])
        if place in self.numbers or place in self.numbers_of_others:
            return place in self.numbers
        if not person.player or not person.mentions.is_name(row["name"]):
            return False
        if row.get("id") and row["id"].lstrip("0") in {each.lstrip("0") for each in person.ids}:
            return True
        if row.get("id") in {each.public_id for each in person.namesakes}:
            return False
        if holder.event_id in self.played and holder.event_id not in self.played_by_others:
            return True
        is_newcomer = row.get("identity") == Identity.NEWCOMER
        is_of_others = holder.event_id in self.played_by_others - self.played
        return not (is_newcomer or is_of_others) and (not person.namesakes or unit_key(row["unit"]) in self.units)


def rows_of_namesakes(person: Person) -> Iterator[QuerySet[Any]]:
    """It returns the events in which the name means someone else."""
    rows = Rows(person)
    own, others = set(rows.played), set(rows.played_by_others)
    for holder, field in rows.drafts():
        for row in getattr(holder, field).get("rows", ()):
            if person.mentions.is_name(row["name"]):
                (own if rows.is_own(row, holder) else others).add(holder.event_id)
    own.update(person.arbiter.posts.values_list("event", flat=True) if person.arbiter else ())
    yield Event.objects.filter(pk__in=others - own)


def erase(person: Person) -> None:
    rows = Rows(person)
    for holder, field in rows.drafts():
        draft = getattr(holder, field)
        for row in draft.get("rows", ()):
            if rows.is_own(row, holder):
                row.update(name=STAND_IN, note="", as_filed={})
                if row.get("identity") != Identity.NEWCOMER and not row.get("id"):
                    row["id"] = person.record.public_id
                comments = Comment.objects.filter(report__event=holder.event_id, row=row["no"])
                own = [each.pk for each in comments if person.mentions.is_name(each.player)]
                comments.filter(pk__in=own).update(player=STAND_IN)
            elif row.get("note") and not person.mentions.is_name(row["name"]):
                row["note"] = person.mentions.replaced(row["note"], STAND_IN)
        type(holder).objects.filter(pk=holder.pk).update(**{field: draft})
    Entrant.of_every_pool.filter(player__in=person.players).update(alias="")


PERSONAL_DATA = PersonalData(
    models=(ArbiterPost, Comment, Entrant, Event, Report, Upload),
    still_changing={Report: Q(state__in=Report.OPEN)},
    named_things=(Event,),
    holdings=holdings,
    erase=erase,
    rows_of_namesakes=rows_of_namesakes,
)
