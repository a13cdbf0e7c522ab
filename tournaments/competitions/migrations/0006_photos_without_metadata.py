from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef

from federation.migrations._photos import delete_on_commit, encode_again


def clean_photos(apps: Apps, schema_editor: object) -> None:
    """A request that was taken back looks like a refused one, but for who did it."""
    sign_ups = apps.get_model("clubs", "Certificate").objects
    by_its_sender = apps.get_model("federation", "AuditEntry").objects.filter(
        subject_type="clubs.certificate",
        subject_id=OuterRef("pk"),
        actor=OuterRef("user"),
        action="Refused or took back a grade certificate",
    )
    withdrawn = sign_ups.filter(Exists(by_its_sender), state="refused").exclude(file="")
    for name in withdrawn.values_list("file", flat=True):
        delete_on_commit(name)
    withdrawn.update(file="", content_type="")
    encode_again(sign_ups.all(), "file")
    encode_again(apps.get_model("clubs", "Meeting").objects.all(), "attachment")
    encode_again(apps.get_model("federation", "Federation").objects.all(), "logo")


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_verified_grades_to_the_register"), ("federation", "0016_latin_names_and_privacy")]

    operations = [migrations.RunPython(clean_photos, migrations.RunPython.noop)]
