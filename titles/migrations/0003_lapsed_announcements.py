"""An unreported event that was changed to another kind of title event after its announcement is not announced."""

from typing import Any

from django.db import migrations


def lapse(apps: Any, _editor: Any) -> None:
    events = apps.get_model("tournaments", "Event").objects.exclude(announced_on=None)
    for event in events.exclude(reports__result__isnull=False):
        latest = event.announcements.order_by("pk").last()
        if latest and latest.announced_on == event.announced_on and latest.level != event.title_level:
            event.announced_on = None
            event.save(update_fields=["announced_on"])
            for report in event.reports.filter(state__in=["signed", "submitted"]):
                report.details["announced_on"] = None
                report.save(update_fields=["details"])


class Migration(migrations.Migration):
    dependencies = [("titles", "0002_defaults"), ("tournaments", "0004_stated_details")]
    operations = [migrations.RunPython(lapse)]
