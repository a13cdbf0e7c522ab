from collections.abc import Mapping

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core import photos, uploads
from federation.core.errors import RefusalError
from federation.core.models import User
from tournaments.payments import queries
from tournaments.payments.models import Charge, PaymentTerms
from tournaments.payments.services.base import begin

CODES = ("wechat_code", "alipay_code")


def save_terms(actor: User, terms: PaymentTerms, pictures: Mapping[str, bytes]) -> None:
    """`pictures` are the collection codes that change, by their field. An empty one is removed."""
    pictures = {name: data and photos.as_jpeg(data) for name, data in pictures.items()}
    with transaction.atomic():
        begin(actor, terms.competition)
        stored = queries.terms_of(terms.competition)
        terms.pk, terms._state.adding = stored.pk, stored.pk is None
        if not (terms.instructions or any(pictures.get(name, getattr(terms, name)) for name in CODES)):
            raise RefusalError(_("Give at least one way to pay: a collection code, or bank details."))
        if terms.pay_by != stored.pay_by:
            if terms.pay_by and terms.pay_by < timezone.now():
                raise RefusalError(_("The payment deadline is in the past."))
            # Whoever hasn't paid gets a fair time and a reminder again.
            unpaid = Charge.objects.filter(bill__competition=terms.competition).exclude(unpaid_since=None)
            unpaid.update(unpaid_since=timezone.now(), is_reminded=False)
        for name, data in pictures.items():
            if data:
                uploads.keep(getattr(terms, name), data)
            else:
                setattr(terms, name, "")
        action = gettext_noop("Saved how to pay")
        audit.save(actor, action, terms, ["payee", "instructions", "pay_by", "refund_until"])
        if pictures:
            audit.record(actor, gettext_noop("Changed a collection code"), terms)
