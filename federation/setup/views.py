from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.core.periods import Period
from federation.register.models import Unit
from federation.rulebook.figures import SECTIONS, SWITCHES
from federation.rulebook.models import RulebookVersion
from federation.rulebook.text import as_text
from federation.setup import services, steps
from federation.setup.forms import SetupForm
from federation.site.models import Federation
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, saved


@allowed(Can.ADMINISTER)
def setup(request: UserRequest) -> HttpResponse:
    def submit(form: SetupForm) -> str:
        services.describe_federation(request.user, **form.answers)
        return saved(request, reverse("setup"))

    federation = Federation.objects.get()
    form = bind(SetupForm, request, initial={name: getattr(federation, name) for name in ("name", "kind", "province")})
    found = steps.steps_of(federation) if federation.name else []
    context = {
        "title": _("Set up the federation"),
        "steps": found,
        "next_step": next(
            (step for step in [*(s for s in found if s.is_needed), *found[-1:]] if not step.is_done), None
        ),
        "units": Unit.objects.count(),
    }
    return form_page(request, form, submit, "federation/setup/setup.html", **context)


@allowed(Can.ADMINISTER)
def review_rules(request: UserRequest) -> HttpResponse:
    """The page lists what the regulations leave open, for a new federation to confirm or change."""
    rules, imported = RulebookVersion.objects.latest("number").rules, steps.opening_import()
    marked = [figure for section in SECTIONS.values() for figure in section if figure.mark]
    context = {
        "title": _("Review the rules"),
        "switches": [(figure, as_text(getattr(rules, figure.name))) for figure in SWITCHES],
        "figures": [(figure, as_text(getattr(rules, figure.name), figure.name)) for figure in marked],
        "first_list": Period.named(imported.opening_list).next if imported else "",
    }
    return render(request, "federation/setup/rules.html", context)
