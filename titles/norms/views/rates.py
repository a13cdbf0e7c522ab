from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from federation.site.dated_tables.views import editor
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind
from titles.norms.forms import RatesForm
from titles.norms.models import RateTable
from titles.norms.services import rates


@allowed(Can.DECIDE_TITLES)
def replace_rates(request: UserRequest) -> HttpResponse:
    def save(form: RatesForm) -> tuple[RateTable, str]:
        data = form.cleaned_data
        return rates.replace_rates(request.user, form.content, data["reason"], data["valid_from"]), reverse(
            "title_standards"
        )

    return editor(
        request,
        bind(RatesForm, request, rates=RateTable.in_force().rates),
        RateTable.objects.all(),
        save,
        title=_("Replace the rates"),
        intro=_("Events already announced or approved keep their rates."),
        file_url=f"{reverse('rates_file', args=['xlsx'])}?lang={request.LANGUAGE_CODE}",
    )
