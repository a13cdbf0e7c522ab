"""The site's menus, in the order in which they are shown."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from federation.accounts.services.password_help import helps_people
from federation.core.models import User
from federation.site.permissions import Can, RoleKind, can
from federation.site.switches import System

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Link(NamedTuple):
    label: "StrOrPromise"
    route: str
    needs: Can | Callable[[User], bool] | None = None
    system: System | None = None
    args: tuple[str, ...] = ()
    under: tuple[str, ...] | None = None  # the paths that begin its other pages, if not its own URL

    @property
    def links(self) -> list["Link"]:
        return [self]


class Tabs(NamedTuple):
    """One item of a menu leads to the first of these links, and their pages show them all as tabs."""

    label: "StrOrPromise"
    links: list[Link]


Menu = list[Link | Tabs]


def _holds(*kinds: RoleKind) -> Callable[[User], bool]:
    return lambda user: any(kind in kinds for kind, _unit in user.grants)


def _verifies(user: User) -> bool:
    return can(user, Can.EDIT_REGISTER) or bool(user.unit_ids)


def _issues_codes(user: User) -> bool:
    return can(user, Can.VERIFY_GRADES) or _holds(RoleKind.COACH, RoleKind.UNIT_OFFICER)(user)


def _has_applications(user: User) -> bool:
    return can(user, Can.DECIDE_TITLES) or bool(user.unit_ids)


def _files_reports(user: User) -> bool:
    """An account with no role is at the desk as a pairing officer."""
    return can(user, Can.APPLY_FOR_EVENT) or not user.grants


def _runs_rounds(user: User) -> bool:
    return _files_reports(user) or can(user, Can.ORGANISE)


PUBLIC: Menu = [
    Link(
        _("Competitions"),
        "calendar",
        under=("/events/", "/competitions/", "/open/events/", "/open/sections/", "/live/"),
    ),
    Tabs(
        _("Lists"),
        [
            Link(_("Rating lists"), "lists", system="national"),
            Link(_("Rankings"), "rankings", system="rankings"),
            Link(_("Open ratings"), "pools", system="open", under=("/open/ratings/",)),
            Link(_("Ladder"), "ladder", system="ladder"),
            Link(_("Units"), "units"),
            Link(_("Statistics"), "figures"),
        ],
    ),
    Link(_("Titles"), "title_holders"),
    Link(_("Rules"), "rules"),
]

COMPETITIONS: Menu = [
    Link(_("Competitions and entries"), "competitions", under=("/desk/events/", "/desk/open/", "/desk/competitions/")),
    Link(_("Notices"), "desk_notices", Can.EDIT_REGISTER),
    Link(_("Your pupils"), "pupils", _holds(RoleKind.COACH), "grades"),
    Link(_("Claim codes"), "claim_codes", _issues_codes),
    Link(_("Club nights"), "rooms", Can.ORGANISE, "ladder"),
    Link(_("Arbiters’ work records"), "work_records", _holds(RoleKind.ARBITER, RoleKind.UNIT_OFFICER)),
]
RESULTS: Menu = [
    Tabs(
        _("Publishing ratings"),
        [
            Link(_("Half-yearly lists"), "periods", Can.CLOSE_PERIODS, "national"),
            Link(_("Old lists"), "old_lists", Can.CLOSE_PERIODS, "national"),
        ],
    ),
    Link(_("Rankings"), "rankings_desk", Can.SEE_STAFF_PAGES, "rankings"),
    Tabs(
        _("Titles and grades"),
        [
            Link(_("Applications to decide"), "title_queue", Can.DECIDE_TITLES, "national"),
            Link(_("All applications"), "applications", _has_applications, "national"),
            Link(_("Grade events"), "grade_events", Can.DECIDE_TITLES, "grades"),
        ],
    ),
    Tabs(
        _("Mistakes and corrections"),
        [
            Link(_("Corrections"), "corrections", Can.SEE_STAFF_PAGES),
            Link(_("Reported mistakes"), "complaints", Can.SEE_STAFF_PAGES),
            Link(_("Likely duplicates"), "duplicates", Can.EDIT_REGISTER),
        ],
    ),
    Link(_("Statistics"), "yearly_figures", Can.SEE_STAFF_PAGES),
]
PEOPLE: Menu = [
    Tabs(
        _("Register"),
        [
            Link(_("Players"), "register_players", Can.EDIT_REGISTER),
            Link(_("Arbiters"), "register_arbiters", Can.EDIT_REGISTER),
            Link(_("Units"), "register_units", Can.EDIT_REGISTER),
            Link(_("Clubs and schools"), "register_clubs", Can.EDIT_REGISTER),
            Link(_("Titles"), "register_titles", Can.EDIT_REGISTER),
        ],
    ),
    Tabs(
        _("Players’ accounts"),
        [
            Link(_("Sign-ups"), "grade_queue", _verifies),
            Link(_("Linked accounts"), "claims", _verifies),
            Link(_("Reset a player’s password"), "own_people", helps_people),
        ],
    ),
    Tabs(
        _("Accounts and roles"),
        [Link(_("Accounts"), "accounts", Can.INVITE), Link(_("Organisers"), "organisers", Can.REVIEW_REPORTS)],
    ),
]
SETTINGS: Menu = [
    Link(_("Rulebook"), "rulebook", Can.SEE_STAFF_PAGES),
    Tabs(
        _("Site settings"),
        [
            Link(_("Features in use"), "systems", Can.ADMINISTER),
            Link(_("Footer and notice"), "appearance", Can.EDIT_REGISTER),
            Link(_("Public URL"), "public_url", Can.ADMINISTER),
            Link(_("Set up the federation"), "setup", Can.ADMINISTER),
        ],
    ),
    Link(_("Audit log"), "audit_log", Can.SEE_STAFF_PAGES),
    Link(_("System status"), "status", Can.SEE_STAFF_PAGES),
]
OWN: Menu = [
    Tabs(
        _("Your account"),
        [
            Link(_("Your profile"), "profile"),
            Link(_("Change password"), "password"),
            Link(_("Two-factor login"), "two_factor"),
            Link(_("API tokens"), "tokens"),
            Link(_("My children"), "family"),
        ],
    ),
    Tabs(
        _("Guides"),
        [
            Link(_("Guide for staff"), "guide", Can.SEE_STAFF_PAGES, args=("staff",)),
            Link(_("Guide for arbiters"), "guide", _files_reports, args=("arbiters",)),
            Link(_("Guide to competitions"), "guide", _runs_rounds, args=("competitions",)),
            Link(_("Guide for families and coaches"), "guide", args=("families",)),
            Link(_("Guide for clubs"), "guide", Can.ORGANISE, args=("clubs",)),
            Link(_("Guide to grades"), "guide", system="grades", args=("grades",)),
            Link(_("Guide to rankings"), "guide", Can.SEE_STAFF_PAGES, "rankings", args=("rankings",)),
        ],
    ),
]
DESK: list[tuple["StrOrPromise", Menu]] = [
    ("", [Link(_("Inbox"), "desk", under=("/desk/messages/",))]),
    (_("Competitions"), COMPETITIONS),
    (_("Results and titles"), RESULTS),
    (_("People"), PEOPLE),
    (_("Settings"), SETTINGS),
    ("", OWN),
]
# The home page links to the systems that have no panel there.
HOME: Menu = [
    Link(_("Open ratings"), "pools", system="open"),
    Link(_("Ladder"), "ladder", system="ladder"),
    Link(_("Amateur grades"), "promotion_table", system="grades"),
    Link(_("Statistics"), "figures"),
]
