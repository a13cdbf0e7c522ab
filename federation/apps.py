from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from federation import table_wording, wording
        from federation.discipline.wording import WORDINGS
        from federation.extensions import sparse_keys
        from federation.models import FormerIdentity, Penalty
        from federation.privacy import registry
        from federation.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        wording.register({**table_wording.WORDINGS, **WORDINGS})
        sparse_keys.extend([Penalty.player.field, FormerIdentity.player.field])
        # Receivers run in the order of INSTALLED_APPS, so a lower app hears first.
        autodiscover_modules("receivers")
