from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from federation.core import uploads
from federation.site import services
from federation.site.forms import AppearanceForm, SystemsForm
from federation.site.models import Federation
from federation.site.permissions import Can
from federation.web.views import UserRequest, allowed, bind, form_page, saved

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


@allowed(Can.ADMINISTER)
def systems(request: UserRequest) -> HttpResponse:
    def submit(form: SystemsForm) -> str:
        services.switch(request.user, [name for name, is_used in form.cleaned_data.items() if is_used])
        return saved(request, request.path)

    intro = _(
        "A system that you switch off leaves the menus, the first page and the desks. "
        "Nothing is deleted, and links to its pages keep working."
    )
    return form_page(request, bind(SystemsForm, request), submit, title=_("Systems in use"), intro=intro)
