from django.apps import AppConfig


class LadderConfig(AppConfig):
    name = "ratings.ladder"

    def ready(self) -> None:
        from federation import extensions
        from federation.privacy import registry
        from ratings.ladder.models import Member, Room
        from ratings.ladder.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.entrusting_keys.append(Room.organiser.field)
        extensions.sparse_keys += [Member.player.field]
