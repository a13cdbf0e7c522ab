"""The menus as one visitor sees them on one page."""

from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import cached_property

from federation.accounts.duties import works_at_desk
from federation.accounts.models import Claim
from federation.core.models import User
from federation.core.names import name_key
from federation.site.permissions import Can, can
from federation.site.switches import is_on
from federation.web import menus
from federation.web.menus import Link, Menu, Tabs

DESK_PATHS = ("/desk/", "/guides/")


class MenuItem(NamedTuple):
    label: str
    url: str
    current: bool
    tabs: tuple["MenuItem", ...] = ()


class Navigation:
    def __init__(self, request: HttpRequest) -> None:
        self.user, self.path = request.user, request.path

    @cached_property
    def works(self) -> bool:
        return isinstance(self.user, User) and works_at_desk(self.user)

    @cached_property
    def at_desk(self) -> bool:
        return self.path.startswith(DESK_PATHS) and self.works

    @cached_property
    def is_player(self) -> bool:
        """The account is linked only to a player of its own name, so it is no parent's."""
        if not isinstance(self.user, User):
            return False
        linked = self.user.claims.filter(state=Claim.State.CONFIRMED)
        return set(linked.values_list("player__name_key", flat=True)) == {name_key(self.user.name)}

    @cached_property
    def public(self) -> list[MenuItem]:
        return self._items(menus.PUBLIC, self._current(menus.PUBLIC))

    @cached_property
    def home(self) -> list[MenuItem]:
        return self._items(menus.HOME, None)

    @cached_property
    def sidebar(self) -> list[tuple[str, list[MenuItem]]]:
        current = self._current([entry for _heading, menu in menus.DESK for entry in menu])
        return [(str(heading), items) for heading, menu in menus.DESK if (items := self._items(menu, current))]

    @cached_property
    def here(self) -> MenuItem | None:
        items = [item for _heading, group in self.sidebar for item in group] if self.at_desk else self.public
        return next((item for item in items if item.current), None)

    def _links(self, entry: Link | Tabs) -> list[Link]:
        return [link for link in entry.links if self._is_shown(link)]

    def _is_shown(self, link: Link) -> bool:
        if not is_on(link.system):
            return False
        if link.needs is None or not isinstance(self.user, User):
            return link.needs is None
        return can(self.user, link.needs) if isinstance(link.needs, Can) else link.needs(self.user)

    def _current(self, menu: Menu) -> Link | None:
        """The link that shares most of the page's path is the current one."""
        found: dict[str, Link] = {}
        for link in (link for entry in menu for link in self._links(entry)):
            url = reverse(link.route, args=link.args)
            starts = [url] if link.under is None or url == self.path else link.under
            found |= {start: link for start in starts if self.path.startswith(start)}
        return found[max(found)] if found else None

    def _items(self, menu: Menu, current: Link | None) -> list[MenuItem]:
        items = []
        for entry in menu:
            links = self._links(entry)
            tabs = tuple(MenuItem(str(x.label), reverse(x.route, args=x.args), x is current) for x in links)
            if tabs:
                is_current = any(tab.current for tab in tabs)
                items.append(MenuItem(str(entry.label), tabs[0].url, is_current, tabs if len(tabs) > 1 else ()))
        return items
