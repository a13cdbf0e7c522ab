"""Where one section was promised aliases, the whole competition is."""

from typing import Any

from django.db import migrations


def promise_for_the_whole(apps: Any, _editor: Any) -> None:
    sections = apps.get_model("clubs", "Section").objects
    promised = sections.filter(event__pseudonymous=True).values("meeting")
    named = list(sections.filter(meeting__in=promised, event__pseudonymous=False).values_list("event__code", flat=True))
    apps.get_model("tournaments", "Event").objects.filter(code__in=named).update(pseudonymous=True)
    apps.get_model("pools", "PoolEvent").objects.filter(code__in=named).update(is_public=False)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_competitions"), ("pools", "0001_initial")]
    operations = [migrations.RunPython(promise_for_the_whole)]
