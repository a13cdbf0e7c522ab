from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

VIEWS, EDITIONS = "ratings.rankings.views", "ratings.rankings.services.editions"


class RankingsConfig(AppConfig):
    name = "ratings.rankings"

    def ready(self) -> None:
        from federation import extensions
        from federation.access import Can
        from federation.extensions import Link
        from federation.privacy import registry
        from ratings.extensions import stale_lists, verifiers
        from ratings.rankings.models import Finish
        from ratings.rankings.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.job_handlers["check-rankings"] = f"{EDITIONS}.check_lists"
        extensions.schedule.add(f"{EDITIONS}.schedule_check")
        extensions.merge_listeners.add(f"{EDITIONS}.follow_merge")
        verifiers.add("ratings.rankings.services.verifying.faults")
        stale_lists.add("ratings.rankings.services.verifying.awaiting_revision")
        extensions.home_panels.add(f"{VIEWS}.home.home_panel", order=20, system="rankings")
        extensions.player_panels.add(f"{VIEWS}.results.player_panel", order=18, system="rankings")
        extensions.desk_panels.add(f"{VIEWS}.desk.desk_panel", order=32, system="rankings")
        extensions.sparse_keys += [Finish.player.field]
        extensions.news.add(f"{VIEWS}.home.list_news")
        extensions.api_routers.append("ratings.rankings.api.router")
        extensions.public_links.append(Link(15, _("Rankings"), "rankings", system="rankings"))
        extensions.desk_links.append(Link(32, _("Rankings"), "rankings_desk", Can.SEE_STAFF_PAGES, "rankings"))
