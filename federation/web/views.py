import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import wraps
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from federation.core.checksums import checksum_of
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.pdf import unprintable_warning
from federation.core.tables.writer import write_csv, write_xlsx
from federation.core.wording import in_words
from federation.register.queries.players import find_players
from federation.site.permissions import Can, can, require
from federation.web.submissions import decisions, merging

MAX_FOUND = 1000

View = TypeVar("View", bound=Callable[..., Any])
Form = TypeVar("Form", bound=forms.BaseForm)


class UserRequest(HttpRequest):
    user: User


def allowed(action: Can | None = None) -> Callable[[View], Callable[..., Any]]:
    """It is for someone logged in, who can also do `action` if one is given."""

    def decorate(view: View) -> Callable[..., Any]:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if action:
                require(request.user, action)
            return view(request, *args, **kwargs)

        return login_required(guarded)

    return decorate


def bind(form_class: type[Form], request: HttpRequest, **kwargs: Any) -> Form:
    if request.method == "POST":
        kwargs.update(data=request.POST, files=request.FILES)
    form = form_class(**kwargs)
    for field in form.fields.values():
        # Django's own message names the model, in English.
        field.error_messages = {"unique": _("Another record already has this."), **field.error_messages}
    return form


def form_page(
    request: HttpRequest,
    form: Form,
    submit: Callable[[Form], str | HttpResponse],
    template: str = "form_page.html",
    *,
    decides_on: object = None,
    **context: Any,
) -> HttpResponse:
    """`submit` calls a service and returns where to go next. A refusal shows on the form, with its input kept.

    The form, and any formset in the context, is first merged with what others have saved since its page was opened.
    A page that decides something gives its facts as `decides_on`, and is shown again if they have changed.
    """
    group = [form, *(each for found in context.values() if isinstance(found, forms.BaseFormSet) for each in found)]
    context["opened_with"] = merging.opened_with(group)
    context[decisions.FIELD] = checksum_of(decides_on) if decides_on else ""
    if form.is_bound:
        merging.merge(group, request.POST)
    if form.is_bound and form.is_valid():
        try:
            decisions.require_unchanged(request, decides_on)
            outcome = submit(form)
        except RefusalError as refusal:
            form.add_error(None, forms.ValidationError([str(refusal), *map(in_words, refusal.findings)]))
        else:
            if not isinstance(outcome, str):
                return outcome
            _warn_of_unprintable(request, form)
            return redirect(outcome)
    return render(request, template, {"form": form, **context})


def _warn_of_unprintable(request: HttpRequest, form: forms.BaseForm) -> None:
    names = (value for key, value in form.cleaned_data.items() if key.startswith("name") and isinstance(value, str))
    if warning := unprintable_warning("".join(names)):
        messages.warning(request, warning)


def perform(
    request: HttpRequest, action: Callable[[], object], done: str, next_url: str, decides_on: object = None
) -> HttpResponse:
    """It is for a button that calls one service."""
    try:
        if decides_on:
            decisions.require_unchanged(request, decides_on)
        action()
    except RefusalError as refusal:
        messages.error(request, "\n".join([str(refusal), *map(in_words, refusal.findings[:10])]))
    else:
        messages.success(request, done)  # an empty one is not shown
    return redirect(next_url)


def saved(request: HttpRequest, next_url: str) -> str:
    messages.success(request, _("Saved."))
    return next_url


def number_in(request: HttpRequest, name: str, default: int = 1) -> int:
    text = request.GET.get(name, "")
    return max(int(text), 1) if text.isascii() and text.isdigit() and len(text) < 8 else default


@dataclass(frozen=True)
class Page:
    """`parts/pager.html` shows its links. A page that begins at a cursor has no number."""

    items: Sequence[Any]
    previous_url: str = ""
    next_url: str = ""
    number: int | None = None


def page_url(request: HttpRequest, **changes: object) -> str:
    """This is the request's query string with some parameters replaced. None removes one."""
    query = {**dict(request.GET.lists()), **changes}
    return "?" + urlencode({name: value for name, value in query.items() if value is not None}, doseq=True)


def numbered_page(request: HttpRequest, items: Sequence[Any], has_next: bool, parameter: str = "page") -> Page:
    number = number_in(request, parameter)
    previous_url = page_url(request, **{parameter: number - 1}) if number > 1 else ""
    return Page(items, previous_url, page_url(request, **{parameter: number + 1}) if has_next else "", number)


def page_of(
    request: HttpRequest, rows: QuerySet[Any, Any] | Sequence[Any], size: int = 50, parameter: str = "page"
) -> Page:
    """It never counts the rows."""
    number = number_in(request, parameter)
    items = list(rows[(number - 1) * size : number * size + 1])
    return numbered_page(request, items[:size], len(items) > size, parameter)


def page_of_annotated(request: HttpRequest, rows: QuerySet[Any, Any], size: int = 50) -> Page:
    """The page's rows are chosen first. SQLite would work out every row's annotations before it sorted them."""
    start = (number_in(request, "page") - 1) * size
    items = list(rows.filter(pk__in=rows.values("pk")[start : start + size + 1]))
    return numbered_page(request, items[:size], len(items) > size)


def page_by_position(request: HttpRequest, rows: QuerySet[Any, Any], size: int, after: int, before: int) -> Page:
    """The rows have a stored `position`, so a deep page costs no more than the first."""
    if before:
        found = list(rows.filter(position__lt=before).order_by("-position")[: size + 1])
        items, has_previous, has_next = found[:size][::-1], len(found) > size, True
    else:
        found = list(rows.filter(position__gt=after).order_by("position")[: size + 1])
        items, has_previous, has_next = found[:size], bool(after), len(found) > size
    return Page(
        items,
        page_url(request, after=None, before=items[0].position) if items and has_previous else "",
        page_url(request, before=None, after=items[-1].position) if items and has_next else "",
    )


def page_of_players(request: HttpRequest, query: str, size: int = 50) -> Page:
    """Only staff find a hidden player."""
    most = min(number_in(request, "page") * size + 1, MAX_FOUND)
    return page_of(request, find_players(query, most, can(request.user, Can.SEE_STAFF_PAGES)), size)


def download(data: bytes, filename: str) -> HttpResponse:
    return cast(HttpResponse, FileResponse(io.BytesIO(data), as_attachment=True, filename=filename))


def table_download(rows: Iterable[Sequence[object]], name: str, extension: str) -> HttpResponse:
    if extension == "xlsx":
        return download(write_xlsx({name: rows}), f"{name}.xlsx")
    # Through a file: a register is too long to hold, and a stream that broke off could pass for a whole table.
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    text = io.TextIOWrapper(file, "utf-8-sig", newline="")  # Excel needs the mark to read UTF-8
    write_csv(rows, text)
    text.seek(0)
    return cast(HttpResponse, FileResponse(text.detach(), as_attachment=True, filename=f"{name}.csv"))


def pdf_download(request: HttpRequest, make: Callable[[], tuple[bytes, str]], back: str) -> HttpResponse:
    """`make` gives the PDF and its name. A refusal shows on the page `back`."""
    try:
        data, name = make()
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        return redirect(back)
    return download(data, f"{name}.pdf")
