from django.http import HttpResponse
from django.shortcuts import render

from federation.audit.views.search import AuditSearchForm
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, page_of


@allowed(Can.SEE_STAFF_PAGES)
def audit_log(request: UserRequest) -> HttpResponse:
    form = AuditSearchForm(request.GET)
    return render(request, "federation/audit/audit_log.html", {"page": page_of(request, form.entries()), "form": form})
