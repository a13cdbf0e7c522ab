from django.http import HttpResponse

from federation.site.permissions import Can
from federation.site.public_url import queries, services
from federation.site.public_url.forms import PublicUrlForm
from federation.web.views import UserRequest, allowed, bind, form_page, saved


@allowed(Can.ADMINISTER)
def edit_public_url(request: UserRequest) -> HttpResponse:
    def submit(form: PublicUrlForm) -> str:
        services.set_public_url(request.user, form.cleaned_data["public_url"])
        return saved(request, request.path)

    url = queries.public_url()
    form = bind(PublicUrlForm, request, initial={"public_url": url})
    form.fields["public_url"].disabled = is_fixed = queries.is_set_by_environment()
    context = {"public_url": url, "is_fixed": is_fixed, "reachable_url": queries.reachable_url(request)}
    return form_page(request, form, submit, "federation/site/public_url.html", **context)
