"""What a federation shows of its register and its figures, in a form that two federations can be compared by."""

from django.db.models import F

from federation.register.models import Award, Player
from federation.register.queries.history import changes_of
from ratings.national.queries import current_revisions
from tests.club import pool
from tests.tournaments.corrections.steps import ratings
from tests.world import table
from titles.grades.models import Promotion
from tournaments.competitions.models import Entry


def register():
    """A record that was merged or withdrawn has no page, so it is left out."""
    public = Player.objects.filter(merged_into=None, is_hidden=False).exclude(name_key="")
    return {
        each.public_id: (
            *(each.name, each.unit.name, each.birth_date, each.guardian, each.club_id),
            [(change.day, str(change.old), str(change.new)) for change in changes_of(each)],
        )
        for each in public.select_related("unit")
    }


def grades():
    """It gives the highest of each day. A lower one stays in the record when a correction raises it."""
    held = Award.objects.filter(revoked_on=None, player__merged_into=None).order_by("title__level")
    rows = held.values_list("player__public_id", "awarded_on", "title__code")
    return sorted({(player, day): code for player, day, code in rows}.items(), key=str)


def promotions():
    earned = Promotion.objects.filter(is_earned=True).annotate(code=F("event__code"))
    return sorted(earned.values_list("code", "player__public_id", "title__code"))


def figures():
    """Nothing here may depend on who is hidden."""
    lists = [revision.list_name for revision in current_revisions()]
    return {
        "ratings": ratings(),
        "changes": {name: table("export_changes", name) for name in lists[1:]},
        "ranking": table("export_ranking", "open", "--on", "2025-06-01"),
        "open ratings": pool(),
        "grades": grades(),
        "promotions": promotions(),
        "entries": sorted(Entry.objects.values_list("player__public_id", flat=True)),
    }


def everything():
    """A published list keeps the names and units of its day, so only the last one is compared whole."""
    return figures() | {"register": register(), "last list": table("export_list", "2025-07", "--all")}
