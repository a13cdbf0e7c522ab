"""Two records of one unit can be merged, and parted again."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from federation.audit import services as audit
from federation.core.errors import RefusalError
from federation.core.models import User
from federation.core.names import tidy, unit_key
from federation.core.querysets import batches
from federation.register.models import FormerUnitName, Unit
from federation.register.queries.units import find_unit
from federation.register.services import side_effects
from federation.register.signals import unit_rows_moved, unit_users
from federation.site import services as site
from federation.site.permissions import Can, require


@transaction.atomic
def save_unit(actor: User, unit: Unit, reason: str = "") -> Unit:
    require(actor, Can.EDIT_REGISTER)
    unit.name = tidy(unit.name)
    unit.key = unit_key(unit.name)
    if twin := Unit.objects.filter(key=unit.key).exclude(pk=unit.pk).first():
        raise RefusalError(_("The unit %s already exists.") % twin)
    # A name that is given again leads to its new bearer.
    former = FormerUnitName.objects.filter(key=unit.key).first()
    FormerUnitName.objects.filter(key=unit.key).delete()
    if stored := Unit.objects.filter(pk=unit.pk).exclude(key=unit.key).first():
        FormerUnitName.objects.create(unit=unit, name=stored.name, key=stored.key)
    action = gettext_noop("Changed a unit") if unit.pk else gettext_noop("Added a unit")
    audit.save(actor, action, unit, ["name", "kind"], reason)
    if former and former.unit_id == unit.pk:
        side_effects.return_names(unit)
    elif former:
        side_effects.take_over_name(unit, former)
    return unit


def find_or_add_unit(actor: User, name: str) -> Unit:
    return find_unit(name) or save_unit(actor, Unit(name=name))


def unused_among(units: QuerySet[Unit]) -> set[int]:
    unused = set(units.values_list("pk", flat=True))
    for model in apps.get_models():
        for name in (each.name for each in model._meta.fields if each.related_model is Unit):
            naming = model._base_manager.filter(**{name: OuterRef("pk")})
            unused -= set(units.filter(Exists(naming)).values_list("pk", flat=True))
    return unused.difference(*(source() for source in unit_users.all()))


def _rows_naming(unit: Unit, kept: Unit) -> Iterator[tuple[QuerySet[Any], str]]:
    for model in apps.get_models():
        for field in (each for each in model._meta.fields if each.related_model is Unit):
            rows = model._base_manager.filter(**{field.name: unit})
            if holder := getattr(model, "ONCE_PER_UNIT_FOR", None):
                rows = rows.exclude(**{f"{holder}__in": model._base_manager.filter(unit=kept).values(holder)})
            yield rows, field.name


@transaction.atomic
def merge(actor: User, duplicate: Unit, kept: Unit, reason: str) -> None:
    """Whatever named the duplicate names the kept unit. It is no transfer, and published lists stay as they are."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    if Unit.objects.filter(pk__in=[duplicate.pk, kept.pk]).count() < 2:
        raise RefusalError(_("Choose two different units."))
    duplicate.refresh_from_db()
    duplicate.moved = []
    for rows, field in _rows_naming(duplicate, kept):
        if keys := list(rows.values_list("pk", flat=True)):
            rows.update(**{field: kept})
            duplicate.moved.append([rows.model._meta.label, field, keys])
    FormerUnitName.objects.create(unit=kept, name=duplicate.name, key=duplicate.key)
    duplicate.merged_into, duplicate.key = kept, f" {duplicate.pk}"  # no name's key has a space
    duplicate.save()
    unit_rows_moved.send(Unit, old=duplicate.pk, new=kept.pk)
    for unit in (duplicate, kept):
        audit.record(actor, gettext_noop("Merged two units"), unit, reason, name=[duplicate.name, kept.name])


@transaction.atomic
def undo(actor: User, duplicate: Unit, reason: str) -> None:
    """The duplicate gets back what it brought, except for what has since gone to a third unit."""
    require(actor, Can.EDIT_REGISTER)
    site.lock()
    duplicate.refresh_from_db()
    if (kept := duplicate.merged_into) is None:
        raise RefusalError(_("This merge has already been undone."))
    duplicate.key = unit_key(duplicate.name)
    if twin := Unit.objects.filter(key=duplicate.key).first():
        raise RefusalError(_("The unit %s already exists.") % twin)
    for label, field, keys in duplicate.moved or ():
        for batch in batches(keys):
            apps.get_model(label)._base_manager.filter(pk__in=batch, **{field: kept}).update(**{field: duplicate})
    FormerUnitName.objects.filter(key=duplicate.key).delete()
    duplicate.merged_into = duplicate.moved = None
    duplicate.save()
    unit_rows_moved.send(Unit, old=kept.pk, new=duplicate.pk)
    for unit in (duplicate, kept):
        audit.record(actor, gettext_noop("Undid a merge"), unit, reason, merge=f"{duplicate} → {kept}")
