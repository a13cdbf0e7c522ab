import re

from django.contrib import messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from federation.register.models import Arbiter
from federation.web.views import UserRequest, allowed, bind, form_page, number_in, perform, saved
from tournaments.competitions.queries import sections_on
from tournaments.competitions.views.base import competition_for
from tournaments.hall import queries
from tournaments.hall.forms import AppointmentForm
from tournaments.hall.services import appointments

OFFERED = 60


def _fitting(word: str) -> Q:
    return Q(name__icontains=word) | Q(public_id__iexact=word) | Q(unit__name__icontains=word)


def _unknown(words: list[str], found: QuerySet[Arbiter]) -> list[str]:
    counts = found.aggregate(**{f"word{n}": Count("pk", filter=_fitting(word)) for n, word in enumerate(words)})
    return [word for n, word in enumerate(words) if not counts[f"word{n}"]]


@allowed()
def arbiters(request: UserRequest, pk: int) -> HttpResponse:
    """A search for several names ticks those that fit one arbiter each, so that a list can be pasted."""
    competition, query = competition_for(request, pk, runs=True), request.GET.get("q", "")[:2000]
    officials, words = queries.officials_of(competition), re.findall(r"[^\s,，、;；]+", query)[:OFFERED]
    changed = next((each for each in officials if each.arbiter.pk == number_in(request, "change", 0)), None)
    appointed = [each.arbiter.pk for each in officials]
    wanted = Q(*map(_fitting, words), _connector=Q.OR)
    found = Arbiter.objects.filter(wanted, is_erased=False).select_related("unit")
    unappointed = found if words else found.exclude(pk__in=appointed)
    offered = [changed.arbiter] if changed else list(unappointed.order_by("name")[:OFFERED])
    named = {word: [each.pk for each in offered if word in (each.name, each.public_id)] for word in words}
    listed = [keys[0] for keys in named.values() if len(keys) == 1 and keys[0] not in appointed]
    # The head of a list becomes the chief, and the page then comes back with the others ticked.
    initial = {"arbiters": listed, "role": "arbiter"} if officials else {"arbiters": listed[:1], "role": "chief"}
    if changed:
        initial = {
            "arbiters": [changed.arbiter.pk],
            "role": changed.role,
            "sections": [each.pk for each in changed.sections],
        }

    def submit(form: AppointmentForm) -> str:
        chosen, role, sections = (form.cleaned_data[name] for name in ("arbiters", "role", "sections"))
        appointments.appoint(request.user, competition, list(chosen), role, sections)
        warnings = queries.warnings_of(competition, chosen)
        messages.warning(
            request, "\n".join(f"{each.name} · {text}" for each in chosen for text in warnings.get(each.pk, ()))
        )
        if set(listed) <= {each.pk for each in chosen}:
            return saved(request, request.path)
        return saved(request, reverse("competition_arbiters", args=[pk], query={"q": query}, fragment="appoint"))

    sections, warnings = sections_on(competition), queries.warnings_of(competition, offered)
    context = {
        "competition": competition,
        "officials": officials,
        "section_count": len(sections),
        "query": query,
        "is_change": bool(changed),
        "offered": [(each, warnings.get(each.pk, ())) for each in offered],
        "has_more": len(offered) == OFFERED,
        "unknown": _unknown(words, found),
    }
    form = bind(AppointmentForm, request, sections=sections, initial=initial)
    return form_page(request, form, submit, "tournaments/hall/arbiters.html", **context)


@require_POST
@allowed()
def release(request: UserRequest, pk: int, arbiter_pk: int) -> HttpResponse:
    competition, arbiter = competition_for(request, pk, runs=True), get_object_or_404(Arbiter, pk=arbiter_pk)
    back = reverse("competition_arbiters", args=[pk])
    return perform(request, lambda: appointments.release(request.user, competition, arbiter), _("Saved."), back)
