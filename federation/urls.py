from django.contrib.auth.views import LoginView, LogoutView
from django.urls import include, path, re_path

from federation.views import accounts, desk, imports, public, register, rulebook

KIND = "(?P<kind>players|arbiters)"

urlpatterns = [
    path("players/", public.player_search, name="player_search"),
    path("players/<str:public_id>/", public.player, name="player"),
    path("language/<str:code>/", public.switch_language, name="switch_language"),
    path("accounts/login/", LoginView.as_view(template_name="federation/login.html"), name="login"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/invitation/<str:token>/", accounts.accept_invitation, name="accept_invitation"),
    path("desk/", desk.desk, name="desk"),
    path("desk/setup/", desk.setup, name="setup"),
    path("desk/audit/", desk.audit_log, name="audit_log"),
    path("desk/profile/", accounts.profile, name="profile"),
    path("desk/password/", accounts.password, name="password"),
    path("desk/accounts/", accounts.account_list, name="accounts"),
    path("desk/accounts/invite/", accounts.invite, name="invite"),
    path("desk/accounts/<int:pk>/", accounts.account, name="account"),
    path("desk/accounts/<int:pk>/active/", accounts.set_active, name="set_active"),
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
    path("desk/register/titles/", register.titles, name="register_titles"),
    path("desk/register/titles/new/", register.edit_title, name="edit_title"),
    path("desk/register/titles/<int:pk>/", register.edit_title, name="edit_title"),
    path("desk/register/imports/<int:pk>/", imports.preview, name="import_preview"),
    re_path(rf"^desk/register/{KIND}/import/$", imports.upload, name="import_register"),
    re_path(rf"^desk/register/{KIND}\.(?P<extension>csv|xlsx)$", imports.export, name="export_register"),
    path("", include("ratings.urls")),
    path("", include("tournaments.urls")),
]
