"""This module covers the links of the site's three menus, in the order in which they are shown."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from federation.site.permissions import Can
from federation.site.switches import System

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Link(NamedTuple):
    label: "StrOrPromise"
    route: str
    needs: Can | None = None
    system: System | None = None
    unless: System | None = None  # while that is on, its pages lead here


PUBLIC = [
    Link(_("Rating lists"), "lists", system="national"),
    Link(_("Rankings"), "rankings", system="rankings"),
    Link(_("Calendar"), "calendar"),
    Link(_("Titles"), "title_holders"),
    Link(_("Open ratings"), "pools", system="open"),
    Link(_("Ladder"), "ladder", system="ladder", unless="open"),
    Link(_("Units"), "units"),
    Link(_("Statistics"), "figures"),
    Link(_("Rules"), "rules"),
]
DESK = [
    Link(_("Desk"), "desk"),
    Link(_("Events"), "desk_events"),
    Link(_("Periods"), "periods", Can.CLOSE_PERIODS, "national"),
    Link(_("Rankings"), "rankings_desk", Can.SEE_STAFF_PAGES, "rankings"),
    Link(_("Corrections"), "corrections", Can.SEE_STAFF_PAGES),
    Link(_("Titles"), "title_queue", Can.DECIDE_TITLES),
    Link(_("Competitions"), "competitions", Can.ORGANISE),
    Link(_("Grades"), "grade_queue", Can.VERIFY_GRADES, "grades"),
    Link(_("Ladder"), "rooms", Can.ORGANISE, "ladder"),
    Link(_("Register"), "register_players", Can.EDIT_REGISTER),
    Link(_("Statistics"), "yearly_figures", Can.SEE_STAFF_PAGES),
    Link(_("Rulebook"), "rulebook", Can.SEE_STAFF_PAGES),
    Link(_("Accounts"), "accounts", Can.INVITE),
    Link(_("Audit log"), "audit_log", Can.SEE_STAFF_PAGES),
    Link(_("Systems"), "systems", Can.ADMINISTER),
    Link(_("System status"), "status", Can.SEE_STAFF_PAGES),
]
# The home page links to the systems that have no panel there.
HOME = [
    Link(_("Open ratings"), "pools", system="open"),
    Link(_("Ladder"), "ladder", system="ladder"),
    Link(_("Amateur grades"), "promotion_table", system="grades"),
    Link(_("Open events"), "open_events", system="grades", unless="open"),
    Link(_("Statistics"), "figures"),
]
