from django.apps import AppConfig


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from federation.core import features, wording
        from federation.core.tables import wording as table_wording
        from federation.discipline.models import Penalty
        from federation.discipline.wording import WORDINGS
        from federation.personal_data import PERSONAL_DATA
        from federation.privacy import registry
        from federation.register.models import FormerIdentity
        from federation.web.presence import sparse_keys

        registry.register(PERSONAL_DATA)
        wording.register({**table_wording.WORDINGS, **WORDINGS})
        sparse_keys.extend([Penalty.player.field, FormerIdentity.player.field])
        features.connect_receivers()
