from django.http import HttpResponse
from django.utils.translation import gettext as _

from federation.audit.models import AuditEntry
from federation.audit.tables import AuditTable
from federation.site.permissions import Can
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed


@allowed(Can.SEE_STAFF_PAGES)
def audit_log(request: UserRequest) -> HttpResponse:
    return table_page(request, AuditTable(request, AuditEntry.objects.select_related("actor")), title=_("Audit log"))
