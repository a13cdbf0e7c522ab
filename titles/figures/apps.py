from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FiguresConfig(AppConfig):
    name = "titles.figures"

    def ready(self) -> None:
        from federation import extensions
        from federation.access import Can
        from federation.extensions import Link

        extensions.public_links.append(Link(55, _("Statistics"), "figures"))
        extensions.home_links.append(Link(50, _("Statistics"), "figures"))
        extensions.desk_links.append(Link(55, _("Statistics"), "yearly_figures", Can.SEE_STAFF_PAGES))
