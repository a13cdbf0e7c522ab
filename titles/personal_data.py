from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from federation.core.states import move_all
from federation.privacy.person import STAND_IN, Person
from federation.privacy.registry import PersonalData
from federation.privacy.search import delete_files, forget_history
from federation.privacy.sheets import DataSheet, data_sheet
from titles.applications.models import Application, Attachment, Route, TitleReview
from titles.certificates.models import Certificate, CertificateDesign
from titles.grades.models import CertificateBatch, Promotion, PromotionTable
from titles.norms.models import Announcement, Attempt, Norm, NormCalculation, RateTable


def _certificates(person: Person) -> QuerySet[Certificate]:
    return Certificate.objects.filter(Q(award__player__in=person.players) | Q(norm__player__in=person.players))


def holdings(person: Person) -> Iterator[DataSheet]:
    own, where = {"player__in": person.players}, {"event": _("Event"), "title": _("Title")}
    yield data_sheet(_("Norms"), Norm.objects.filter(**own), where | {"lost_on": _("Lost on")})
    yield data_sheet(
        _("Promotions"), Promotion.objects.filter(**own), where | {"state": _("State"), "reason": _("Reason")}
    )
    yield data_sheet(
        _("Applications for titles"),
        Application.objects.filter(**own),
        {"title": _("Title"), "applied_on": _("Date"), "state": _("State"), "contact": _("Telephone")}
        | {"statement": _("Details"), "reason": _("Reason")},
        [(each.filename, each.file) for each in Attachment.objects.filter(application__player__in=person.players)],
    )
    columns = {"number": _("Certificate number"), "name": _("Name"), "title": _("Title"), "issued_on": _("Issued on")}
    yield data_sheet(_("Certificates"), _certificates(person), columns)


def erase(person: Person) -> None:
    _certificates(person).update(name=STAND_IN)
    applications = Application.objects.filter(player__in=person.players)
    forget_history(applications)
    move_all(applications.filter(state__in=Application.OPEN), Application.State.WITHDRAWN)
    applications.update(contact="", statement="")
    promotions = Promotion.objects.filter(player__in=person.players)
    move_all(promotions.filter(state__in=Promotion.OPEN), Promotion.State.LAPSED)
    attachments = Attachment.objects.filter(application__in=applications)
    delete_files(attachments)
    attachments.delete()
    CertificateBatch.objects.all().delete()  # an erasure deletes all printed files, which can be printed again


PERSONAL_DATA = PersonalData(
    models=(
        Announcement,
        Application,
        Attachment,
        Attempt,
        Certificate,
        CertificateBatch,
        CertificateDesign,
        TitleReview,
        Norm,
        Promotion,
        PromotionTable,
        RateTable,
        NormCalculation,
        Route,
    ),
    not_searched={PromotionTable: ["data"], RateTable: ["data"]},
    holdings=holdings,
    erase=erase,
)
