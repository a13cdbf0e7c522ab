from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from federation import uploads
from federation.access import Can
from federation.appearance import services
from federation.appearance.forms import AppearanceForm
from federation.models import Federation
from federation.views.base import UserRequest, allowed, bind, form_page, saved

DAY = 24 * 3600


@allowed(Can.EDIT_REGISTER)
def appearance(request: UserRequest) -> HttpResponse:
    def submit(form: AppearanceForm) -> str:
        file, drop = form.cleaned_data["new_logo"], form.cleaned_data.get("drop_logo", False)
        services.save_appearance(request.user, form.instance, file.read() if file else None, drop)
        return saved(request, request.path)

    form = bind(AppearanceForm, request, instance=Federation.objects.get())
    return form_page(request, form, submit, title=_("Footer and notice"))


def logo(request: HttpRequest) -> HttpResponse:
    """Pages add the file's name to this address, so a new logo shows at once."""
    if not (file := Federation.objects.get().logo):
        raise Http404
    data = uploads.content(file)
    response = HttpResponse(data, content_type=services.image_type(data))
    patch_cache_control(response, public=True, max_age=DAY)
    return response
