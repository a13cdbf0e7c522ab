from django.apps import AppConfig


class PoolsConfig(AppConfig):
    name = "ratings.pools"

    def ready(self) -> None:
        from federation.privacy import registry
        from ratings.pools.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
