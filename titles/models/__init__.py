from titles.models.applications import Application, Attachment, Doubt
from titles.models.certificates import Certificate
from titles.models.grades import CertificateBatch, CertificateDesign, Promotion, PromotionTable
from titles.models.norms import Announcement, Attempt, Norm, Reckoning
from titles.models.tables import RateTable, Route

__all__ = [
    "Announcement",
    "Application",
    "Attachment",
    "Attempt",
    "Certificate",
    "CertificateBatch",
    "CertificateDesign",
    "Doubt",
    "Norm",
    "Promotion",
    "PromotionTable",
    "RateTable",
    "Reckoning",
    "Route",
]
