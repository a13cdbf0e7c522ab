from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.errors import RefusalError
from federation.site.dated_tables.models import DatedTable, begun_by


def add_version(table: DatedTable) -> None:
    """One with no day replaces all that have begun. None cancels a scheduled one. The caller holds `site.lock()`."""
    begun = table.versions().filter(begun_by(timezone.localdate()))
    replaced = [table.in_force(table.valid_from, **table.series)] if table.valid_from else list(begun)
    if all(each.content == table.content for each in replaced):
        raise RefusalError(_("Nothing differs from the table that is already in force."))
    if table.valid_from is None:
        begun.update(is_replaced=True)
    table.save()
