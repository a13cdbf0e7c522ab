"""A request is about one person, and must not touch their namesakes."""

from typing import Any, NamedTuple

from django.db.models import Max, Model, Q
from django.utils.functional import cached_property

from federation.accounts.models import Claim
from federation.core.models import User
from federation.core.names import name_key, romanised
from federation.privacy.mentions import Mentions
from federation.privacy.registry import registered
from federation.register.models import Arbiter, FormerIdentity, Player
from federation.site.permissions import RoleKind

# It is stored in lists and reports, which have one language.
STAND_IN, LATIN_STAND_IN = "已删除", "Erased"
SHORTEST_PHONE = 7


class SearchedAhead(NamedTuple):
    keys: list[Any]  # of the rows that may name the person
    rest: Q  # the rows to search again


class Person:
    """This is a player with every record that was merged into them, or an arbiter. It remembers what it has read."""

    def __init__(self, record: Player | Arbiter) -> None:
        self.player = record.kept if isinstance(record, Player) else None
        self.arbiter = record if isinstance(record, Arbiter) else None
        self.record = self.player or record
        self.records = [self.player, *self.player.aliases.all()] if self.player else []
        self.players = [each.pk for each in self.records]
        self.ids = {each.public_id for each in self.records}
        self.former = list(FormerIdentity.objects.filter(player__in=self.players).select_related("unit"))
        self.names = {self.record.name, *(each.name for each in self.records), *(each.name for each in self.former)}
        self.keys = set(map(name_key, self.names))
        holders = Q(claims__player__in=self.players, claims__state=Claim.State.CONFIRMED)
        self.accounts = list(User.objects.filter(Q(arbiter=self.arbiter) if self.arbiter else holders).distinct())
        self.searched_ahead: dict[tuple[type[Model], str], SearchedAhead] = {}

    def search_ahead(self, model: type[Model], field: str, still_changing: Q) -> None:
        rows = model._base_manager.order_by()
        last = rows.aggregate(last=Max("pk"))["last"] or 0
        rest = Q(pk__gt=last) | Q(pk__in=list(rows.filter(still_changing).values_list("pk", flat=True)))
        likely = self.mentions.likely_rows(rows, field).values_list("pk", field).iterator()
        keys = [key for key, value in likely if self.mentions.may_be_in(value)]
        self.searched_ahead[model, field] = SearchedAhead(keys, rest)

    def likely_keys(self, model: type[Model], field: str) -> list[Any]:
        """These rows may name the person in this field. One that was found ahead may since have been deleted."""
        keys, rest = self.searched_ahead.get((model, field), ([], Q()))
        found = self.mentions.likely_rows(model._base_manager.order_by().filter(rest), field)
        return sorted({*keys, *found.values_list("pk", flat=True)})

    def has_name(self, name: str) -> bool:
        return name_key(name) in self.keys

    @cached_property
    def namesakes(self) -> list[Player]:
        formerly = FormerIdentity.objects.filter(name_key__in=self.keys).values("player")
        named = Player.objects.filter(Q(name_key__in=self.keys) | Q(pk__in=formerly))
        return list(named.exclude(pk__in=self.players).select_related("unit"))

    @cached_property
    def arbiters_of_the_name(self) -> list[Arbiter]:
        return [each for each in Arbiter.objects.all() if each != self.arbiter and self.has_name(each.name)]

    @cached_property
    def officials_of_the_name(self) -> list[User]:
        """Their accounts stay, since they answer for what they signed."""
        officials = User.objects.filter(roles__isnull=False).distinct()
        return [each for each in officials if self.has_name(each.name) and each not in self.closed_accounts]

    @cached_property
    def closed_accounts(self) -> list[User]:
        """It returns those that serve only this person. A parent of two keeps the account."""
        in_use = {key for app in registered for key in app.accounts_in_use(self)}

        def is_needed(user: User) -> bool:
            others = user.claims.exclude(state=Claim.State.ENDED).exclude(player__in=self.players)
            roles = user.roles.exclude(kind=RoleKind.ARBITER) if self.arbiter else user.roles.all()
            return user.pk in in_use or others.exists() or roles.exists()

        return [user for user in self.accounts if not is_needed(user)]

    @cached_property
    def mentions(self) -> Mentions:
        """It finds mentions of the names, and of a telephone number that no brother or sister shares."""
        latin = {*map(romanised, self.names), *(each.latin_name for each in self.records)}
        others = Player.objects.exclude(pk__in=self.players)
        phones = {each.phone for each in self.records if len(each.phone) >= SHORTEST_PHONE}
        phones -= set(others.filter(phone__in=phones).values_list("phone", flat=True))
        contacts = {text for user in self.closed_accounts for text in (user.phone, user.email)}
        other_accounts = User.objects.exclude(pk__in=[user.pk for user in self.closed_accounts])
        contacts -= set(other_accounts.filter(phone__in=contacts).values_list("phone", flat=True))
        names = Mentions(self.names | latin)
        things = [model._default_manager.all() for app in registered for model in app.named_things]
        longer = (name for rows in things for name in names.likely_rows(rows, "name").values_list("name", flat=True))
        return Mentions(self.names | latin | phones | contacts, longer)
