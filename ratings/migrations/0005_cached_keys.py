"""Two connections write a list, and would queue for every row's key. The gaps that this leaves are harmless."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def hand_out_keys_in_blocks(_apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        for table in ("ratings_entry", "ratings_ledgerline"):
            editor.execute(f"ALTER TABLE {table} ALTER id SET CACHE 1000")


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_highlights")]

    operations = [migrations.RunPython(hand_out_keys_in_blocks, migrations.RunPython.noop)]
