from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "ratings.ladder"

    def ready(self) -> None:
        from federation.extensions import entrusting_keys, sparse_keys
        from federation.privacy import registry
        from ratings.ladder.models import Member, Room
        from ratings.ladder.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        entrusting_keys.append(Room.organiser.field)
        sparse_keys.extend([Member.player.field])
