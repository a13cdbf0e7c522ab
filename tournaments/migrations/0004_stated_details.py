"""Gives stored reports their details, and stored events their place in the table of moves."""

from typing import Any

from django.db import migrations

DETAILS = (
    *("name", "first_day", "last_day", "host", "system", "double", "rounds", "minutes", "increment", "rules"),
    *("rapid", "rapid_rated", "title_level", "championship", "group", "division", "final_stage", "is_unrated"),
    *("place", "announced_on"),
)
# A result keeps these as they were approved, whatever was done to its event since.
IN_A_RESULT = ("name", "first_day", "last_day")


def state_details(apps: Any, _editor: Any) -> None:
    for event in apps.get_model("tournaments", "Event").objects.iterator():
        details = {name: event.serializable_value(name) for name in DETAILS}
        details["arbiters"] = list(event.posts.order_by("position").values_list("arbiter", flat=True))
        previous = None
        in_force: dict[str, Any] = {}
        for report in event.reports.order_by("number").select_related("result").defer("content", "result__games"):
            approved = {name: getattr(report.result, name) for name in IN_A_RESULT} if report.result else {}
            report.based_on, in_force = previous, approved or in_force
            report.details = details | approved if in_force or report.state != "draft" else None
            report.save(update_fields=["based_on", "details"])
            previous = report
        # A correction in hand may have moved the event already. That now waits for its approval.
        type(event).objects.filter(pk=event.pk).update(**in_force)


def place_events(apps: Any, _editor: Any) -> None:
    events = apps.get_model("tournaments", "Event").objects
    log = apps.get_model("federation", "AuditEntry").objects.filter(subject_type="tournaments.event")
    granted = log.filter(action="Granted a sanction").values("subject_id")
    for public in ({"is_open": True}, {"sanction__in": ["granted", "voided"]}, {"pk__in": granted}):
        events.filter(**public).update(was_granted=True)
    for event in events.filter(is_open=True, sanction="refused"):
        moves = log.filter(subject_id=event.pk, details__has_key="sanction").order_by("pk")
        if moves.values_list("action", flat=True).last() == "Called off an open event":
            events.filter(pk=event.pk).update(sanction="called_off")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_life_and_tracks")]
    operations = [migrations.RunPython(state_details), migrations.RunPython(place_events)]
