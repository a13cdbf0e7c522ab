from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LadderConfig(AppConfig):
    name = "ratings.ladder"

    def ready(self) -> None:
        from federation import extensions
        from federation.access import Can
        from federation.extensions import Link
        from federation.privacy import registry
        from ratings.extensions import rules_panels, verifiers
        from ratings.ladder.models import Member, Room
        from ratings.ladder.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.job_handlers["replay-ladder"] = "ratings.ladder.services.rating.replay"
        extensions.schedule.add("ratings.ladder.services.rating.schedule_replay")
        extensions.schedule.add("ratings.ladder.services.rooms.tidy")
        verifiers.add("ratings.ladder.services.verifying.faults")
        extensions.merge_listeners.add("ratings.ladder.services.members.follow_merge")
        extensions.player_panels.add("ratings.ladder.views.public.player_panel", order=35, system="ladder")
        extensions.entrusting_keys.append(Room.organiser.field)
        extensions.sparse_keys += [Member.player.field]
        extensions.desk_panels.add("ratings.ladder.views.desk.desk_panel", order=5, system="ladder")
        extensions.api_routers.append("ratings.ladder.api.router")
        extensions.desk_links.append(Link(47, _("Ladder"), "rooms", Can.ORGANISE, "ladder"))
        extensions.public_links.append(Link(46, _("Ladder"), "ladder", system="ladder", unless="open"))
        extensions.home_links.append(Link(20, _("Ladder"), "ladder", system="ladder"))
        rules_panels.add("ratings.ladder.views.public.rules_panel", order=61, system="ladder")
