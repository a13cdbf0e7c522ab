from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class PoolsConfig(AppConfig):
    name = "ratings.pools"

    def ready(self) -> None:
        from federation import extensions
        from federation.extensions import Link
        from federation.privacy import registry
        from ratings.extensions import rules_panels, verifiers
        from ratings.pools.models import Rating
        from ratings.pools.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.job_handlers["replay-pools"] = "ratings.pools.services.rating.replay"
        extensions.schedule.add("ratings.pools.services.rating.schedule_replay")
        extensions.merge_listeners.add("ratings.pools.services.rating.follow_merge")
        extensions.award_listeners.add("ratings.pools.services.profiles.follow_award")
        extensions.before_merge_listeners.add("ratings.pools.services.profiles.before_merge")
        extensions.newcomer_listeners.add("ratings.pools.services.profiles.add_newcomer")
        extensions.regrade_listeners.add("ratings.pools.services.rating.before_new_titles")
        extensions.player_panels.add("ratings.pools.views.player_panel", order=30, system="open")
        extensions.sparse_keys += [Rating.player.field]
        extensions.api_routers.append("ratings.pools.api.router")
        extensions.public_links.append(Link(45, _("Open ratings"), "pools", system="open"))
        extensions.home_links.append(Link(10, _("Open ratings"), "pools", system="open"))
        rules_panels.add("ratings.pools.views.rules_panel", order=60, system="open")
        verifiers.add("ratings.pools.services.verifying.faults")
