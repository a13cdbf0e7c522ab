"""The data migrations, run on rows as the first release left them."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps

from federation.audit import services as audit
from federation.audit.models import AuditEntry
from federation.jobs.models import Notice
from federation.register.models import Unit
from tests import old_models
from tests.titles.events import MEN, title_event
from titles.norms.entry_list import read_entries
from titles.norms.services import announcements
from tournaments.competitions.models import Competition, Section
from tournaments.events.models import Event, Report, Track
from tournaments.events.services import states
from tournaments.reports.services import workflow

pytestmark = pytest.mark.database

MIGRATION = import_module("tournaments.migrations.0004_stated_details")


def test_a_move_that_was_never_approved_goes_back_into_its_draft(world):
    event = world.event()
    world.approve(event)
    workflow.start_correction(world.chief, event, "日期")
    Report.objects.update(details=None, based_on=None)
    Event.objects.update(first_day=date(2024, 9, 5), last_day=date(2024, 9, 10))
    MIGRATION.state_details(apps, None)
    first, second = Report.objects.all()
    assert [each.last_day.month for each in (first.event, first.stated_event, second.stated_event)] == [3, 3, 9]
    assert second.based_on == first and first.stated_event.arbiters == event.arbiters


def test_events_find_their_state(world, club):
    called_off, refused, changed = club.event("A"), club.event("B"), world.event()
    never = world.event(sanctioned=False)
    audit.record(club.organiser, "Called off an open event", called_off, sanction=["granted", "refused"])
    audit.record(club.officer, "Granted a sanction", changed, sanction=["applied", "granted"])
    audit.record(club.officer, "Refused a sanction", refused, sanction=["granted", "refused"])
    Event.objects.filter(track=Track.OPEN).update(sanction="refused", was_granted=False)
    Event.objects.exclude(track=Track.OPEN).update(sanction="applied", was_granted=False)
    MIGRATION.place_events(old_models, None)
    assert list(Event.objects.order_by("pk").values_list("pk", "sanction", "was_granted")) == [
        (called_off.pk, "called_off", True),
        (refused.pk, "refused", True),
        (changed.pk, "applied", True),
        (never.pk, "applied", False),
    ]


def test_an_announcement_for_another_level_no_longer_counts(world, time_machine):
    time_machine.move_to("2024-05-01")
    kept, changed = (title_event(world, date(2024, 5, 20), announced_on=None) for _ in range(2))
    for event in (kept, changed):
        announcements.announce(world.chief, event, read_entries("\n".join(f"{n:05}" for n in MEN), event.first_day))
    Event.objects.filter(pk=changed.pk).update(title_level="grandmaster")
    import_module("titles.migrations.0003_lapsed_announcements").lapse(apps, None)
    assert list(Event.objects.order_by("pk").values_list("announced_on", flat=True)) == [date(2024, 5, 1), None]


def test_lone_events_become_competitions(world, club):
    (section,) = club.announce()
    lone = [world.event(), club.event("O1")]
    Section.objects.filter(event__in=lone).delete()
    Competition.objects.filter(sections=None).delete()
    import_module("tournaments.competitions.migrations.0015_every_event_in_a_competition").wrap_lone_events(apps, None)
    kept, *made = Section.objects.all()
    assert kept == section and [each.event for each in made] == lone and not any(each.has_limits for each in made)
    assert [(each.competition.name, each.competition.is_open, each.competition.entries_close_at) for each in made] == [
        ("春季赛", False, None),
        ("棋社赛O1", True, None),
    ]


def test_stored_wordings_keep_their_translation(world):
    audit.record(world.admin, "Granted a sanction", world.host)
    Notice.objects.create(user=world.admin, message="%(event)s is sanctioned.")
    import_module("tournaments.migrations.0009_approval_to_hold").reword(apps, None)
    assert (AuditEntry.objects.first().action, Notice.objects.get().message) == states.WORDINGS["granted"]


def test_audit_rows_and_merged_units_follow_the_renamed_models(world):
    AuditEntry.objects.create(actor=world.admin, subject_type="clubs.meeting", subject_id=7)
    moved = [["clubs.Certificate", "unit", [3]], ["federation.Player", "unit", [4]]]
    Unit.objects.filter(pk=world.host.pk).update(moved=moved)
    import_module("tournaments.corrections.migrations.0006_stored_model_names").rename_labels(apps, None)
    assert AuditEntry.objects.first().subject_type == "clubs.competition"
    assert Unit.objects.get(pk=world.host.pk).moved == [["clubs.SignupRequest", "unit", [3]], moved[1]]
