"""Every part of the API shares its tokens, its cursors, and the shape of an error."""

import base64
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.security import HttpBearer

from federation.accounts.services.tokens import user_of
from federation.core.models import User

T = TypeVar("T")
Text = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class FindingOut(Schema):
    code: str
    severity: str
    message: str


class Problem(Schema):
    code: str
    message: str
    findings: list[FindingOut]


class ErrorOut(Schema):
    error: Problem


def responses(success: Any) -> dict[Any, Any]:
    return {200: success, frozenset({400, 401, 403, 404, 409, 422, 429}): ErrorOut}


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_of(token)


def caller(request: HttpRequest) -> User:
    user: User = request.auth  # type: ignore[attr-defined]
    return user


class Paging(Schema):
    cursor: Text = Field("", description="A page's `next`. Leave it out for the first page.")
    limit: int = Field(100, ge=1, le=500)


class PageOut(Schema, Generic[T]):
    items: list[T]
    next: str | None


def page(
    rows: QuerySet[Any], key: str, paging: Paging, describe: Callable[[list[Any]], Sequence[Any]]
) -> dict[str, Any]:
    """`key` is a unique integer column. The cursor holds its last value."""
    later = Q()
    if paging.cursor:
        try:
            later = Q(**{f"{key}__gt": int(base64.urlsafe_b64decode(paging.cursor))})
        except ValueError:
            raise HttpError(404, "No page has this cursor.") from None
    found = list(rows.filter(later).order_by(key)[: paging.limit + 1])
    shown = found[: paging.limit]
    cursor = str(getattr(shown[-1], key)).encode() if len(found) > len(shown) else None
    return {"items": describe(shown), "next": base64.urlsafe_b64encode(cursor).decode() if cursor else None}


# Each feature's `api` module adds its router.
routers: list[Router] = []
