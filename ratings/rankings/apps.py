from django.apps import AppConfig


class RankingsConfig(AppConfig):
    name = "ratings.rankings"

    def ready(self) -> None:
        from federation import extensions
        from federation.privacy import registry
        from ratings.rankings.models import Finish
        from ratings.rankings.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.sparse_keys += [Finish.player.field]
