import django_filters
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from federation.accounts.models import Role
from federation.core.models import User
from federation.site.permissions import RoleKind
from federation.web.tables import Buttons, Column, DeskFilter, DeskTable

NO_ROLE = "none"


class AccountFilter(DeskFilter):
    role = django_filters.ChoiceFilter(
        label=_("Role"), choices=[*RoleKind.choices, (NO_ROLE, _("No role"))], method="by_role"
    )
    is_active = django_filters.ChoiceFilter(label=_("State"), choices=[("1", _("Can log in")), ("0", _("Disabled"))])

    def by_role(self, people: QuerySet[User], name: str, kind: str) -> QuerySet[User]:
        if kind == NO_ROLE:
            return people.filter(roles=None)
        return people.filter(pk__in=Role.objects.filter(kind=kind).values("user"))


class PeopleTable(DeskTable):
    name = Column(_("Name"))
    username = Column(_("Username"))
    search_fields, search_hint, export_name = ("name", "username"), _("Name"), "accounts"


class AccountTable(PeopleTable):
    name = Column(_("Name"), template="federation/accounts/name_cell.html")
    roles = Column(_("Role"), orderable=False)
    is_active = Column(_("State"), tag=lambda row: "approved" if row.is_active else "refused")
    filterset = AccountFilter

    def render_roles(self, record: User) -> str:
        return " / ".join(map(str, record.roles.all()))

    def render_is_active(self, value: bool) -> object:
        return _("Can log in") if value else _("Disabled")


class OwnPeopleTable(PeopleTable):
    buttons = Buttons("federation/accounts/password_link_button.html")
