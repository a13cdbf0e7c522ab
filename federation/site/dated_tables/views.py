from collections.abc import Iterable
from datetime import date

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from federation.site.dated_tables.models import DatedTable
from federation.web.views import saved


def table_saved(request: HttpRequest, table: DatedTable, next_url: str, warnings: Iterable[str] = ()) -> str:
    """The editor is told what was not read from the file, and which later tables will take over."""
    later = table.versions().filter(is_replaced=False, valid_from__gt=table.valid_from or date.min)
    kept = _("The table from %s was kept, and takes over on that day. To change it, save a table for that same day.")
    days = sorted({str(each.valid_from) for each in later})
    messages.warning(request, "\n".join([*warnings, *(kept % day for day in days)]))
    return saved(request, next_url)
