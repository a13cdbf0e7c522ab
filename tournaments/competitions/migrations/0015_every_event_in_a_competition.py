from datetime import date, datetime, time
from typing import Any

from django.db import migrations
from django.db.models import Min
from django.utils import timezone


def _at(day: date, hour: time) -> datetime:
    return datetime.combine(day, hour, timezone.get_default_timezone())


def close_at_the_end_of_the_day(apps: Any, schema_editor: Any) -> None:
    for competition in apps.get_model("clubs", "Competition").objects.annotate(day=Min("sections__event__first_day")):
        competition.entries_close_at = _at(competition.entries_until, time(23, 59, 59))
        competition.announced_at = min(timezone.now(), _at(competition.day or competition.entries_until, time()))
        competition.save()


def wrap_lone_events(apps: Any, schema_editor: Any) -> None:
    Competition, Section = (apps.get_model("clubs", name) for name in ("Competition", "Section"))
    top = apps.get_model("federation", "Title").objects.filter(code="grandmaster").first()
    events = apps.get_model("tournaments", "Event").objects.exclude(pk__in=Section.objects.values("event"))
    lone = list(events.order_by("pk"))
    made = Competition.objects.bulk_create(
        Competition(
            name=event.name,
            organiser_id=event.applicant_id,
            is_open=event.track == "open",
            announced_at=min(timezone.now(), _at(event.first_day, time())),
        )
        for event in lone
    )
    Section.objects.bulk_create(
        Section(competition=competition, event=event, highest=top)
        for competition, event in zip(made, lone, strict=True)
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0014_entry_times"), ("tournaments", "0008_track_replaces_flags")]

    operations = [migrations.RunPython(close_at_the_end_of_the_day), migrations.RunPython(wrap_lone_events)]
