from django.contrib.auth.views import LogoutView
from django.urls import include, path, re_path

from federation import feeds
from federation.api.base import routers
from federation.api.root import api
from federation.appearance import views as appearance
from federation.public_url.views import edit_public_url
from federation.registry import import_features
from federation.systems.views import systems
from federation.views import (
    accounts,
    desk,
    imports,
    logins,
    own_people,
    public,
    register,
    rulebook,
    status,
    tokens,
    two_factor,
)

KIND = "(?P<kind>players|arbiters)"

import_features()
for router in routers:
    api.add_router("", router)

handler500 = status.server_error

urlpatterns = [
    path("", include("tournaments.rounds.urls")),  # first, since a hall asks for these a hundred times a second
    path("players/", public.player_search, name="player_search"),
    path("players/<str:public_id>/", public.player, name="player"),
    path("units/", public.units, name="units"),
    path("units/<path:name>/", public.unit, name="unit"),
    path("feed.atom", feeds.NewsFeed(), name="feed"),
    path("sitemap.xml", feeds.sitemap, name="sitemap"),
    path("sitemap-<slug:section>.xml", feeds.sitemap, name="sitemap"),
    path("robots.txt", feeds.robots),
    path("api/v1/", api.urls),
    path("guides/<slug:name>/", public.guide, name="guide"),
    path("language/<str:code>/", public.switch_language, name="switch_language"),
    path("health/", status.health_report, name="health"),
    path("accounts/login/", logins.Login.as_view(), name="login"),
    path("accounts/code/", two_factor.login_code, name="login_code"),
    path("accounts/two-factor/", two_factor.set_up, name="set_up_two_factor"),
    path("accounts/password/", logins.forgotten_password, name="forgotten_password"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/invitation/<str:token>/", accounts.accept_invitation, name="accept_invitation"),
    path("accounts/password/<int:pk>/<str:token>/", accounts.set_password, name="set_password"),
    path("desk/", desk.desk, name="desk"),
    path("desk/setup/", desk.setup, name="setup"),
    path("logo/", appearance.logo, name="logo"),
    path("desk/site/", appearance.appearance, name="appearance"),
    path("desk/public-url/", edit_public_url, name="public_url"),
    path("desk/systems/", systems, name="systems"),
    path("desk/people/", own_people.listing, name="own_people"),
    path("desk/people/<int:pk>/password/", own_people.password_link, name="own_password_link"),
    path("desk/audit/", desk.audit_log, name="audit_log"),
    path("desk/status/", status.status, name="status"),
    path("desk/status/<int:pk>/retry/", status.retry_job, name="retry_job"),
    path("desk/two-factor/", two_factor.overview, name="two_factor"),
    path("desk/profile/", accounts.profile, name="profile"),
    path("desk/tokens/", tokens.token_list, name="tokens"),
    path("desk/tokens/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("desk/password/", accounts.password, name="password"),
    path("desk/accounts/", accounts.account_list, name="accounts"),
    path("desk/accounts/invite/", accounts.invite, name="invite"),
    path("desk/accounts/<int:pk>/", accounts.account, name="account"),
    path("desk/accounts/<int:pk>/active/", accounts.set_active, name="set_active"),
    path("desk/accounts/<int:pk>/password/", accounts.password_link, name="password_link"),
    path("desk/accounts/<int:pk>/two-factor/", two_factor.reset, name="reset_two_factor"),
    path("desk/accounts/roles/<int:pk>/revoke/", accounts.revoke_role, name="revoke_role"),
    path("desk/accounts/invitations/<int:pk>/withdraw/", accounts.withdraw_invitation, name="withdraw_invitation"),
    path("desk/rulebook/", rulebook.rulebook, name="rulebook"),
    path("desk/rulebook/<int:number>/", rulebook.rulebook, name="rulebook"),
    path("desk/rulebook/new/", rulebook.edit_rulebook, name="edit_rulebook"),
    path("desk/register/", register.players, name="register_players"),
    path("desk/register/players/new/", register.edit_player, name="edit_player"),
    path("desk/register/players/<int:pk>/", register.edit_player, name="edit_player"),
    path("desk/register/players/<int:pk>/title/", register.add_award, name="add_award"),
    path("desk/register/awards/<int:pk>/revoke/", register.revoke_award, name="revoke_award"),
    path("desk/register/arbiters/", register.arbiters, name="register_arbiters"),
    path("desk/register/arbiters/new/", register.edit_arbiter, name="edit_arbiter"),
    path("desk/register/arbiters/<int:pk>/", register.edit_arbiter, name="edit_arbiter"),
    path("desk/register/units/", register.units, name="register_units"),
    path("desk/register/units/new/", register.edit_unit, name="edit_unit"),
    path("desk/register/units/<int:pk>/", register.edit_unit, name="edit_unit"),
    path("desk/register/clubs/", register.clubs, name="register_clubs"),
    path("desk/register/clubs/new/", register.edit_club, name="edit_club"),
    path("desk/register/clubs/<int:pk>/", register.edit_club, name="edit_club"),
    path("desk/register/titles/", register.titles, name="register_titles"),
    path("desk/register/titles/new/", register.edit_title, name="edit_title"),
    path("desk/register/titles/<int:pk>/", register.edit_title, name="edit_title"),
    path("desk/register/imports/<int:pk>/", imports.preview, name="import_preview"),
    re_path(rf"^desk/register/{KIND}/import/$", imports.upload, name="import_register"),
    re_path(rf"^desk/register/{KIND}\.(?P<extension>csv|xlsx)$", imports.export, name="export_register"),
    path("", include("federation.discipline.urls")),
    path("", include("federation.identity.urls")),
    path("", include("federation.privacy.urls")),
    path("", include("ratings.urls")),
    path("", include("ratings.pools.urls")),
    path("", include("ratings.ladder.urls")),
    path("", include("ratings.rankings.urls")),
    path("", include("tournaments.placings.urls")),
    path("", include("tournaments.arbiters.urls")),
    path("", include("tournaments.clubs.urls")),
    path("", include("tournaments.corrections.urls")),
    path("", include("tournaments.urls")),
    path("", include("titles.figures.urls")),
    path("", include("titles.urls")),
]
