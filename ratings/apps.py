from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class RatingsConfig(AppConfig):
    name = "ratings"

    def ready(self) -> None:
        from federation import extensions
        from federation.access import Can
        from federation.extensions import Link
        from federation.privacy import registry
        from ratings.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        extensions.opening_lists.add("ratings.services.opening.load_opening_list")
        extensions.ratings_in_force.add("ratings.queries.ratings_in_force")
        extensions.job_handlers["close"] = "ratings.services.closing.run_close_job"
        extensions.schedule.add("ratings.services.publishing.release_due_lists", order=10)
        extensions.schedule.add("ratings.services.closing.draft_ended_period", order=20, system="national")
        extensions.desk_panels.add("ratings.views.panels.desk_panel", order=30, system="national")
        extensions.player_panels.add("ratings.views.players.player_panel", order=10, system="national")
        extensions.job_handlers["list-files"] = "ratings.services.files.make_files"
        extensions.job_handlers["period-workbook"] = "ratings.services.period_workbook.make_workbook"
        extensions.job_handlers["inactivity-warnings"] = "ratings.services.reminders.send_inactivity_warnings"
        extensions.schedule.add("ratings.services.reminders.schedule_inactivity_warnings", system="national")
        extensions.unit_panels.add("ratings.views.panels.unit_panel", order=10, system="national")
        extensions.home_panels.add("ratings.views.public.home_panel", order=10, system="national")
        extensions.demo_steps.add("ratings.old_lists.demo.load", order=99)
        extensions.news.add("ratings.feeds.list_news")
        extensions.sitemaps["lists"] = "ratings.feeds.ListSitemap"
        extensions.api_routers.append("ratings.api.router")
        extensions.public_links.append(Link(60, _("Rules"), "rules"))
        extensions.public_links.append(Link(10, _("Rating lists"), "lists", system="national"))
        extensions.desk_links.append(Link(30, _("Periods"), "periods", Can.CLOSE_PERIODS, "national"))
