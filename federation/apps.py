from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from federation import extensions, table_wording, wording
        from federation.discipline.wording import WORDINGS
        from federation.models import FormerIdentity, Penalty
        from federation.privacy import registry
        from federation.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        wording.register({**table_wording.WORDINGS, **WORDINGS})
        extensions.sparse_keys += [Penalty.player.field, FormerIdentity.player.field]
        # Receivers run in the order of INSTALLED_APPS, so a lower app hears first.
        autodiscover_modules("receivers")
