"""Hiding reaches the register's pages too, so the register now says who is hidden."""

from typing import Any

from django.db import migrations


def hide_in_the_register(apps: Any, _editor: Any) -> None:
    hidden = apps.get_model("pools", "Profile").objects.filter(is_hidden=True)
    apps.get_model("federation", "Player").objects.filter(pk__in=hidden.values("player")).update(is_hidden=True)


class Migration(migrations.Migration):
    dependencies = [("pools", "0002_one_home_for_a_grade"), ("federation", "0016_latin_names_and_privacy")]

    operations = [
        migrations.RunPython(hide_in_the_register, migrations.RunPython.noop),
        migrations.RemoveField("profile", "is_hidden"),
    ]
