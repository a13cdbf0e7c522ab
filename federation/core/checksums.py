"""A checksum ties a decision to the facts that its page showed."""

import json

from django.db.models import Model
from django.utils.crypto import salted_hmac


def checksum_of(facts: object) -> str:
    """A model's row stands for all its fields. The hash is keyed, since some of them may be private."""
    return salted_hmac(__name__, json.dumps(facts, default=_plain), algorithm="sha256").hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, Model):
        return [field.value_from_object(value) for field in value._meta.concrete_fields]
    return str(value)
