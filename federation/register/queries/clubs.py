from django.db.models import F

from federation.register.models import Club


def clubs_by_key() -> dict[str, Club]:
    """The names of clubs that were merged into another lead to that one."""
    clubs = Club.objects.select_related("unit").annotate(former_key=F("former_names__key"))
    return {key: club for club in clubs for key in (club.key, club.former_key) if key is not None}
