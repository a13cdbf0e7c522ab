from federation.models.accounts import ApiToken, Invitation, Role, RoleKind, ThrottledTry, User
from federation.models.claims import Claim
from federation.models.clubs import Club
from federation.models.discipline import Penalty
from federation.models.operations import AuditEntry, Job, Notice, ScheduledRun, Submission
from federation.models.register import Arbiter, Award, FormerIdentity, Player, RegisterImport, Sex, Title, Unit
from federation.models.site import Federation, RulebookVersion
from federation.models.spellings import OtherSpelling

__all__ = [
    "ApiToken",
    "Arbiter",
    "AuditEntry",
    "Award",
    "Claim",
    "Club",
    "Federation",
    "FormerIdentity",
    "Invitation",
    "Job",
    "Notice",
    "OtherSpelling",
    "Penalty",
    "Player",
    "RegisterImport",
    "Role",
    "RoleKind",
    "RulebookVersion",
    "ScheduledRun",
    "Sex",
    "Submission",
    "ThrottledTry",
    "Title",
    "Unit",
    "User",
]
