from federation.core.models import User
from federation.site.permissions import Can, can


def sanctions_grades(user: User) -> bool:
    return can(user, Can.REVIEW_REPORTS) or can(user, Can.DECIDE_TITLES)
