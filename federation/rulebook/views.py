from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.rulebook.edits import stretches
from federation.rulebook.figures import sections_in_use
from federation.rulebook.forms import RulebookForm
from federation.rulebook.models import RulebookVersion
from federation.rulebook.queries import all_rulebooks, governing
from federation.rulebook.text import as_text, versions_in_words
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page


@allowed(Can.SEE_STAFF_PAGES)
def rulebook(request: UserRequest, number: int | None = None) -> HttpResponse:
    """Without a number, it shows the version that governs the running period."""
    versions, running = RulebookVersion.objects.select_related("created_by"), Period.holding(timezone.localdate())
    version = get_object_or_404(versions, number=number) if number else governing(versions, running)
    sections = [
        (heading, [(figure, as_text(getattr(version.rules, figure.name), figure.name)) for figure in figures])
        for heading, figures in sections_in_use().items()
    ]
    context = {
        "version": version,
        "versions": versions_in_words(list(versions)),
        "sections": sections,
        "edited_list": max(version.first_list, running.name),
    }
    return render(request, "federation/rulebook/rulebook.html", context)


@allowed(Can.EDIT_RULEBOOK)
def edit_rulebook(request: UserRequest) -> HttpResponse:
    """Nothing is saved here: a change is a correction, whose effect is seen first."""
    if request.method == "POST":
        return redirect(f"{reverse('try_rulebook')}?{request.GET.urlencode()}", preserve_request=True)
    return rulebook_page(request, lambda _form: "")


def _list_named(*names: str) -> Period:
    """It returns the first that names a list, or else the running period's."""
    for name in names:
        try:
            return Period.named(name.strip())
        except ValueError:
            continue
    return Period.holding(timezone.localdate())


def rulebook_page(request: UserRequest, submit: Callable[[RulebookForm], str]) -> HttpResponse:
    versions, first = all_rulebooks(), _list_named(request.GET.get("list", ""), request.POST.get("first_list", ""))
    posted = (each for each in versions if str(each.number) == request.POST.get("shown"))
    shown = next(posted, None) or governing(versions, first)
    initial = {"first_list": first.name, "shown": shown.number, "newest": versions[0].number}
    form = bind(RulebookForm, request, rules=shown.rules, initial=initial)
    context = {
        "title": _("Change the rulebook"),
        "sections": [
            (heading, [form[figure.name] for figure in figures]) for heading, figures in sections_in_use().items()
        ],
        "shown": shown,
        "others": [each for each in stretches(versions, min(first, _list_named()), {}) if each.version != shown],
    }
    return form_page(request, form, submit, "federation/rulebook/edit_rulebook.html", **context)
