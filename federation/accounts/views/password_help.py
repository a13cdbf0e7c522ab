from datetime import datetime, timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from federation.accounts.services import accounts
from federation.accounts.services.password_help import helps_people, own_people
from federation.accounts.tables import OwnPeopleTable
from federation.accounts.views.secrets import just_made, show_at
from federation.core.models import User
from federation.site.public_url.queries import link_to_share
from federation.web.tables import table_page
from federation.web.views import UserRequest, allowed


@never_cache
@allowed()
def listing(request: UserRequest) -> HttpResponse:
    if not helps_people(request.user):
        raise PermissionDenied
    if made := just_made(request):
        made |= {"until": datetime.fromisoformat(made["until"]), "for_own_people": True}
        return render(request, "federation/accounts/one_time_link.html", made)
    table, title = OwnPeopleTable(request, own_people(request.user)), _("Reset a player’s password")
    return table_page(request, table, "federation/accounts/own_people.html", title=title)


@require_POST
@allowed()
def password_link(request: UserRequest, pk: int) -> HttpResponse:
    if not helps_people(request.user):
        raise PermissionDenied
    person = get_object_or_404(User, pk=pk, is_operator=False)
    link = link_to_share(request, accounts.password_link(request.user, person))
    until = timezone.now() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    return show_at(request, reverse("own_people"), {"title": person.name, "link": link, "until": until.isoformat()})
