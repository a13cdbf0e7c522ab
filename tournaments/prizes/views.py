from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from federation.web.panels import Panel
from federation.web.views import UserRequest, allowed, bind, form_page, perform, saved
from tournaments.competitions.models import Competition
from tournaments.competitions.signals import competition_panels
from tournaments.competitions.views.base import competition_for
from tournaments.prizes import queries, services, wording
from tournaments.prizes.forms import IssuerForm, RuleForm, SpecialAwardForm
from tournaments.prizes.models import Issuer, PrizeRule, SpecialAward

# Each kind's form, its heading, and what a new one begins with.
KINDS: dict[str, tuple[Any, object, dict[str, Any]]] = {
    "individual": (RuleForm, gettext_lazy("Individual prizes"), {"places": queries.DEFAULT_PLACES}),
    "totals": (
        RuleForm,
        gettext_lazy("Team totals"),
        {"is_total": True, "places": 3, "others": queries.DEFAULT_COUNTED},
    ),
    "special": (SpecialAwardForm, gettext_lazy("Special awards"), {}),
    "issuer": (IssuerForm, gettext_lazy("Certificate of Award"), {}),
}


@allowed()
def overview(request: UserRequest, pk: int) -> HttpResponse:
    competition = competition_for(request, pk, runs=True)
    context = {
        "competition": competition,
        "rules": [(rule, wording.in_words(rule)) for rule in queries.rules_of(competition)],
        "left_out": [each.event.name for each in queries.Results(competition).left_out()],
        "awards": SpecialAward.objects.filter(competition=competition),
        "issuer": queries.issuer_of(competition),
    }
    return render(request, "tournaments/prizes/overview.html", context)


def _stored(competition: Competition, kind: str, key: int) -> Any:
    return get_object_or_404(KINDS[kind][0]._meta.model, competition=competition, pk=key)


@allowed()
def edit(request: UserRequest, pk: str, kind: str, key: str = "") -> HttpResponse:
    competition, (form_class, title, start) = competition_for(request, int(pk), runs=True), KINDS[kind]
    row = _stored(competition, kind, int(key)) if key else form_class._meta.model(competition=competition, **start)
    if kind == "issuer":
        row = Issuer.objects.filter(competition=competition).first() or row

    def submit(form: Any) -> str:
        services.save(request.user, form.instance, form.cleaned_data.get("sections", ()))
        return saved(request, reverse("prizes", args=[pk]))

    return form_page(request, bind(form_class, request, instance=row), submit, title=title, intro=competition.name)


@require_POST
@allowed()
def remove(request: UserRequest, pk: str, kind: str, key: str) -> HttpResponse:
    row = _stored(competition_for(request, int(pk), runs=True), kind, int(key))
    return perform(request, lambda: services.remove(request.user, row), _("Saved."), reverse("prizes", args=[pk]))


@competition_panels.register(order=80)
def public_panel(request: HttpRequest, competition: Competition) -> Panel | None:
    """Only what the organiser has saved is promised in public."""
    rules = PrizeRule.objects.filter(competition=competition).prefetch_related("sections")
    sentences = [wording.in_words(rule) for rule in rules]
    return Panel("tournaments/prizes/panel.html", {"sentences": sentences}) if sentences else None
