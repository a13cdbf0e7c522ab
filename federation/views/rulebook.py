from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.access import Can
from federation.forms.rulebook import SECTIONS, RulebookForm, as_text
from federation.models import RulebookVersion
from federation.periods import Period
from federation.services import site
from federation.views.base import UserRequest, allowed, bind, form_page, saved


@allowed(Can.SEE_STAFF_PAGES)
def rulebook(request: UserRequest, number: int | None = None) -> HttpResponse:
    versions = RulebookVersion.objects.select_related("created_by")
    version = get_object_or_404(versions, number=number) if number else versions.latest("number")
    sections = [
        (heading, [(figure, as_text(getattr(version.rules, figure.name))) for figure in figures])
        for heading, figures in SECTIONS.items()
    ]
    return render(request, "federation/rulebook.html", {"version": version, "versions": versions, "sections": sections})


@allowed(Can.EDIT_RULEBOOK)
def edit_rulebook(request: UserRequest) -> HttpResponse:
    def submit(form: RulebookForm) -> str:
        site.add_rulebook(request.user, form.rules, form.cleaned_data["first_list"], form.cleaned_data["reason"])
        return saved(request, reverse("rulebook"))

    return rulebook_page(request, submit)


def rulebook_page(request: UserRequest, submit: Callable[[RulebookForm], str]) -> HttpResponse:
    first = request.GET.get("list") or Period.holding(timezone.localdate()).name
    form = bind(
        RulebookForm, request, rules=RulebookVersion.objects.latest("number").rules, initial={"first_list": first}
    )
    sections = [(heading, [form[figure.name] for figure in figures]) for heading, figures in SECTIONS.items()]
    return form_page(
        request, form, submit, "federation/edit_rulebook.html", title=_("Change the rulebook"), sections=sections
    )
