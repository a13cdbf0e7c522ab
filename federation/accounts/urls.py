from django.contrib.auth.views import LogoutView
from django.urls import path

from federation.accounts.views import accounts, claims, logins, password_help, tokens, two_factor

urlpatterns = [
    path("accounts/login/", logins.Login.as_view(), name="login"),
    path("accounts/code/", two_factor.login_code, name="login_code"),
    path("accounts/two-factor/", two_factor.set_up, name="set_up_two_factor"),
    path("accounts/password/", logins.forgotten_password, name="forgotten_password"),
    path("accounts/logout/", LogoutView.as_view(), name="logout"),
    path("accounts/invitation/<str:token>/", accounts.accept_invitation, name="accept_invitation"),
    path("accounts/password/<int:pk>/<str:token>/", accounts.set_password, name="set_password"),
    path("desk/people/", password_help.listing, name="own_people"),
    path("desk/people/<int:pk>/password/", password_help.password_link, name="own_password_link"),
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
    path("desk/register/accounts/", claims.claim_list, name="claims"),
    path("desk/register/accounts/<int:pk>/end/", claims.end, name="end_claim"),
]
