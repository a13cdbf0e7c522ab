from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "ratings.rankings"

    def ready(self) -> None:
        from federation.extensions import sparse_keys
        from federation.privacy import registry
        from ratings.rankings.models import Finish
        from ratings.rankings.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        sparse_keys.extend([Finish.player.field])
