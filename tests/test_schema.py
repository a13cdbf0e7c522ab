"""A new database, and the quick tests' one, are made from the models. They must be what the migrations make."""

import pytest
from django.apps import apps
from django.core.management import call_command

from tests.processes.installation import Installation

DAYS = {"created_at", "date_joined", "password", "applied"}


def described(site, table):
    columns = site.query(f"SELECT name, type, \"notnull\", dflt_value, pk FROM pragma_table_info('{table}') ORDER BY 1")
    indexes = site.query(f"SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = '{table}' ORDER BY 1")
    keys = site.query(f'SELECT "from", "table" FROM pragma_foreign_key_list(\'{table}\') ORDER BY 1')
    ((definition,),) = site.query(f"SELECT sql FROM sqlite_master WHERE name = '{table}'")
    compared = ", ".join(f'"{name}"' for name, *_rest in columns if name not in DAYS and name != "id")
    rows = sorted(site.query(f"SELECT {compared} FROM {table}"), key=repr)
    return columns, indexes, keys, definition.count("CHECK"), definition.count("UNIQUE"), rows


@pytest.mark.slow
@pytest.mark.any_database
def test_the_tests_begin_with_the_tables_and_rows_that_migrating_leaves(transactional_db, tmp_path):
    call_command("flush", interactive=False)
    (site := Installation(tmp_path / "in-steps")).output("migrate", "--run-syncdb")
    (new := Installation(tmp_path / "at-once")).output("migrate")
    for model in apps.get_models():
        table = model._meta.db_table
        columns = {name for (name,) in site.query(f"SELECT name FROM pragma_table_info('{table}')")}
        assert columns == {field.column for field in model._meta.local_fields}, table
        assert site.query(f"SELECT count(*) FROM {table}") == [(model._base_manager.count(),)], table
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1"
    assert new.query(tables) == site.query(tables)
    for (table,) in site.query(tables):
        assert described(new, table) == described(site, table), table
