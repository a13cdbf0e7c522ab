"""Competitions as one row each, for the calendar, its feeds, the home page and the desk."""

from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Subquery, TextChoices, Value, When
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from federation.core.models import User
from federation.site.permissions import Can, can
from tournaments.competitions.kinds import KIND_OF_SECTION
from tournaments.competitions.models import Competition, Entry, Section
from tournaments.competitions.queries import sections_taking_entries
from tournaments.events.models import Event, Report
from tournaments.events.permissions import own_events

Rows = QuerySet[Any]  # of annotated competitions
GRANTED = Q(event__sanction=Event.Sanction.GRANTED)
ENDED = Q(event__sanction__in=Event.ENDED)


class Stage(TextChoices):
    APPLIED = "applied", _("Awaiting approval to hold")
    COMING = "coming", _("Not begun")
    ENTRIES = "entries", _("Taking entries")
    PLAYING = "playing", _("Under way")
    REPORT_DUE = "due", _("Report not sent")
    SIGNED = "signed", _("Signed, awaiting the host unit")
    SUBMITTED = "submitted", _("Awaiting review")
    FINISHED = "finished", _("Finished")
    ENDED = "ended", _("Not held")


TONES = {
    Stage.APPLIED: "applied",
    Stage.ENTRIES: "approved",
    Stage.PLAYING: "approved",
    Stage.REPORT_DUE: "returned",
    Stage.SIGNED: "signed",
    Stage.SUBMITTED: "submitted",
    Stage.ENDED: "refused",
}


def has(sections: QuerySet[Section]) -> Exists:
    return Exists(sections.filter(competition=OuterRef("pk")))


def _with_facts(rows: Rows, sections: QuerySet[Section]) -> Rows:
    """The facts are those of the first of `sections` that is on, and the days are those of them all."""
    ordered = sections.filter(competition=OuterRef("pk")).alias(is_over=ENDED).order_by("is_over", "pk")
    return rows.defer("regulations", "schedule", "notes").annotate(
        first_day=Subquery(ordered.order_by("is_over", "event__first_day").values("event__first_day")[:1]),
        last_day=Subquery(ordered.order_by("is_over", "-event__last_day").values("event__last_day")[:1]),
        place=Subquery(ordered.values("event__place")[:1]),
        host_name=Subquery(ordered.values("event__host__name")[:1]),
        kind=Subquery(ordered.annotate(kind=KIND_OF_SECTION).values("kind")[:1]),
    )


def public(**of_a_section: Any) -> Rows:
    """Those with a section that is approved to be held, and that also meets the lookups given."""
    granted = Section.objects.filter(GRANTED)
    rows = Competition.objects.filter(pk__in=granted.filter(**of_a_section).values("competition"))
    return _with_facts(rows, granted).annotate(takes_entries=has(sections_taking_entries()))


def of_kind(rows: Rows, kind: str) -> Rows:
    return rows.filter(has(Section.objects.alias(kind=KIND_OF_SECTION).filter(kind=kind)))


def open_for_entry() -> Rows:
    return public(pk__in=sections_taking_entries()).order_by("entries_close_at", "pk")


def being_played() -> Rows:
    today, approved = timezone.localdate(), Report.objects.filter(state=Report.State.APPROVED, event=OuterRef("event"))
    on = Section.objects.filter(~Exists(approved), event__first_day__lte=today, event__last_day__gte=today)
    return public(pk__in=on)


def on_desk_of(user: User) -> Rows:
    rows = Competition.objects.all()
    if not can(user, Can.SEE_STAFF_PAGES):
        rows = rows.filter(has(Section.objects.filter(event__in=own_events(user))))
    entered = Entry.objects.filter(competition=OuterRef("pk")).values("competition").annotate(n=Count("pk"))
    rows = _with_facts(rows, Section.objects.all()).annotate(entered=Coalesce(Subquery(entered.values("n")), 0))
    return rows.annotate(stage=_stage()).order_by(F("first_day").desc(), "-pk")


def _stage() -> Case:
    """The first of these that holds for any section."""
    today, on = timezone.localdate(), Section.objects.filter(GRANTED)
    drafts = on.filter(event__reports__state=Report.State.DRAFT)
    stages = {
        Stage.APPLIED: Section.objects.filter(event__sanction=Event.Sanction.APPLIED),
        Stage.SUBMITTED: on.filter(event__reports__state=Report.State.SUBMITTED),
        Stage.SIGNED: on.filter(event__reports__state=Report.State.SIGNED),
        Stage.ENTRIES: sections_taking_entries(),
        Stage.REPORT_DUE: drafts.filter(event__last_day__lt=today),
        Stage.PLAYING: drafts.filter(event__first_day__lte=today),
        Stage.COMING: drafts,
        Stage.FINISHED: on,
    }
    cases = (When(has(sections), then=Value(stage.value)) for stage, sections in stages.items())
    return Case(*cases, default=Value(Stage.ENDED.value))


def stage_of(competition: Competition) -> Stage:
    return Stage(Competition.objects.annotate(stage=_stage()).values_list("stage", flat=True).get(pk=competition.pk))
