from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class FederationConfig(AppConfig):
    name = "federation"

    def ready(self) -> None:
        from federation import extensions, table_wording, wording
        from federation.access import Can
        from federation.discipline.wording import WORDINGS
        from federation.extensions import Link
        from federation.models import FormerIdentity, Penalty
        from federation.privacy import registry
        from federation.services.personal_data import PERSONAL_DATA

        registry.register(PERSONAL_DATA)
        wording.register({**table_wording.WORDINGS, **WORDINGS})
        extensions.player_panels.add("federation.discipline.views.player_panel", order=15)
        extensions.player_panels.add("federation.identity.changes.player_panel", order=80)
        extensions.sparse_keys += [Penalty.player.field, FormerIdentity.player.field]
        extensions.demo_steps.add("federation.discipline.demo.load", order=99)
        extensions.job_handlers["mail-notice"] = "federation.services.notices.mail_notice"
        extensions.job_handlers["mail-invitation"] = "federation.services.accounts.mail_invitation"
        extensions.job_handlers["mail-password"] = "federation.services.accounts.mail_password_link"
        extensions.job_handlers["print"] = "federation.printing.documents.run_job"
        extensions.schedule.add("federation.printing.documents.forget_old", order=90)
        extensions.job_handlers["erasure"] = "federation.privacy.erasing.finish"
        extensions.job_handlers["backup"] = "federation.backups.nightly.run_job"
        extensions.schedule.add("federation.backups.nightly.schedule", order=90)
        extensions.schedule.add("federation.services.accounts.forget_expired", order=90)
        extensions.schedule.add("federation.submissions.middleware.forget_old", order=90)
        extensions.desk_panels.add("federation.views.status.desk_panel", order=0)
        extensions.demo_steps.add("federation.identity.demo.load", order=100)
        extensions.demo_steps.add("federation.demo.load", order=0)
        extensions.demo_steps.add("federation.appearance.demo.load", order=99)
        extensions.news.add("federation.feeds.award_news")
        extensions.sitemaps |= {
            name.lower() + "s": f"federation.feeds.{name}Sitemap" for name in ("Page", "Player", "Unit")
        }
        extensions.api_routers.append("federation.api.register.router")
        extensions.public_links.append(Link(50, _("Units"), "units"))
        extensions.desk_links += [
            Link(0, _("Desk"), "desk"),
            Link(50, _("Register"), "register_players", Can.EDIT_REGISTER),
            Link(60, _("Rulebook"), "rulebook", Can.SEE_STAFF_PAGES),
            Link(70, _("Accounts"), "accounts", Can.INVITE),
            Link(80, _("Audit log"), "audit_log", Can.SEE_STAFF_PAGES),
            Link(85, _("Systems"), "systems", Can.ADMINISTER),
            Link(90, _("System status"), "status", Can.SEE_STAFF_PAGES),
        ]
