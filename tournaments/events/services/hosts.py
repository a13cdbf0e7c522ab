from tournaments.events.models import Report


def follow_unit(old: int, new: int) -> None:
    """A version in hand states its host by key, and its approval would hand the event back to the old unit."""
    for report in Report.objects.filter(state__in=Report.OPEN, details__host=old, event__host=new):
        report.details = {**(report.details or {}), "host": new}
        report.save(update_fields=["details"])
