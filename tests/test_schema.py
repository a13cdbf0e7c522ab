"""The quick tests' database is made from the models. It must be what the migrations make."""

import pytest
from django.apps import apps
from django.core.management import call_command

from tests.processes.installation import Installation


@pytest.mark.slow
@pytest.mark.any_database
def test_the_tests_begin_with_the_tables_and_rows_that_migrating_leaves(transactional_db, tmp_path):
    call_command("flush", interactive=False)
    (site := Installation(tmp_path / "in-steps")).output("migrate")
    for model in apps.get_models():
        table = model._meta.db_table
        columns = {name for (name,) in site.query(f"SELECT name FROM pragma_table_info('{table}')")}
        assert columns == {field.column for field in model._meta.local_fields}, table
        assert site.query(f"SELECT count(*) FROM {table}") == [(model._base_manager.count(),)], table
