from datetime import date
from typing import Any

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Query, Router, Schema

from federation.register.models import Award, Player, Title
from federation.register.queries.players import search_players
from federation.register.queries.titles import awards_shown, best_titles
from federation.web.api.base import PageOut, Paging, Text, page, responses, routers

router = Router()
routers.append(router)


class PlayerOut(Schema):
    id: str
    name: str
    sex: str
    unit: str
    title: str | None = Field(description="The code of the highest title held today.")


class TitleOut(Schema):
    code: str
    name_zh: str
    name_en: str
    level: int
    for_women: bool


class AwardOut(Schema):
    player: str
    name: str
    title: str
    awarded_on: date | None
    basis: str


class PlayerQuery(Paging):
    q: Text = Field("", description="The beginning of a name, a former name, its pinyin or initials; or an ID.")
    unit: Text = ""


class AwardQuery(Paging):
    title: Text = Field("", description="A title's code.")
    player: Text = Field("", description="A player's ID.")


def describe_players(players: list[Player]) -> list[dict[str, Any]]:
    titles = {key: title.code for key, title in best_titles(timezone.localdate(), [p.pk for p in players]).items()}
    return [
        {"id": p.public_id, "name": p.name, "sex": p.sex, "unit": p.unit.name, "title": titles.get(p.pk)}
        for p in players
    ]


@router.get("/players", response=responses(PageOut[PlayerOut]))
def players(request: HttpRequest, query: Query[PlayerQuery]) -> dict[str, Any]:
    """The register, without hidden players."""
    found = search_players(query.q) if query.q else Player.objects.filter(merged_into=None).select_related("unit")
    found = found.filter(is_hidden=False)
    return page(found.filter(unit__name=query.unit) if query.unit else found, "pk", query, describe_players)


@router.get("/players/{id}", response=responses(PlayerOut))
def player(request: HttpRequest, id: str) -> dict[str, Any]:
    """One player."""
    return describe_players([get_object_or_404(Player.objects.select_related("unit"), public_id=id)])[0]


@router.get("/titles", response=responses(PageOut[TitleOut]))
def titles(request: HttpRequest, paging: Query[Paging]) -> dict[str, Any]:
    """The table of titles."""
    return page(Title.objects.all(), "pk", paging, list)


def _describe_awards(awards: list[Award]) -> list[AwardOut]:
    return [
        AwardOut(
            player=a.player.public_id, name=a.player.name, title=a.title.code, awarded_on=a.public_day, basis=a.basis
        )
        for a in awards
    ]


@router.get("/titles/awards", response=responses(PageOut[AwardOut]))
def awards(request: HttpRequest, query: Query[AwardQuery]) -> dict[str, Any]:
    """Who holds which title. Revoked ones are left out."""
    wanted = {"title__code": query.title, "player__public_id": query.player}
    found = awards_shown().filter(**{name: value for name, value in wanted.items() if value})
    return page(found.select_related("player", "title"), "pk", query, _describe_awards)
