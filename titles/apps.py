from django.apps import AppConfig


class TitlesConfig(AppConfig):
    name = "titles"

    def ready(self) -> None:
        from federation import wording
        from federation.extensions import sparse_keys
        from federation.models import Claim
        from federation.privacy import registry
        from titles.models import Attempt, Norm
        from titles.services.personal_data import PERSONAL_DATA
        from titles.wording import WORDINGS

        registry.register(PERSONAL_DATA)
        wording.register(WORDINGS)
        sparse_keys.extend([Attempt.player.field, Claim.player.field, Norm.player.field])
