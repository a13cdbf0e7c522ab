from typing import Any

from django.dispatch import receiver

from federation.core.models import User
from tournaments.competitions.models import Competition, Entry
from tournaments.competitions.services import competitions, entries, waiting
from tournaments.competitions.signals import entries_added, sections_saved
from tournaments.events.models import Event, Report
from tournaments.events.signals import (
    aliases_promised,
    event_renamed,
    event_rescheduled,
    event_state_changed,
    lone_event_created,
)
from tournaments.reports.signals import open_report_sent, report_approved


@receiver(lone_event_created)
def wrap_in_a_competition(event: Event, **kwargs: Any) -> None:
    competitions.wrap(event)


@receiver(event_renamed)
def rename_competition(event: Event, old_name: str, **kwargs: Any) -> None:
    competitions.follow_renaming(event, old_name)


@receiver(event_state_changed)
def tell_entrants_of_state(actor: User, event: Event, **kwargs: Any) -> None:
    competitions.follow_life(actor, event)
    waiting.follow_life(event)


@receiver(event_rescheduled)
def tell_entrants_of_new_days(actor: User, event: Event, **kwargs: Any) -> None:
    competitions.follow_rescheduling(actor, event)


@receiver(aliases_promised)
def promise_aliases_in_all_sections(actor: User, event: Event, **kwargs: Any) -> None:
    competitions.follow_promise(actor, event)


@receiver(open_report_sent)
def approve_if_trusted(actor: User, report: Report, **kwargs: Any) -> None:
    competitions.approve_if_trusted(actor, report)


@receiver(report_approved)
def link_newcomers(actor: User, report: Report, **kwargs: Any) -> None:
    entries.adopt_newcomers(actor, report)


@receiver(entries_added)
def offer_places_given_up(entries: list[Entry], **kwargs: Any) -> None:
    waiting.move_up(entries[0].competition)


@receiver(sections_saved)
def offer_new_places(competition: Competition, **kwargs: Any) -> None:
    waiting.move_up(competition)
