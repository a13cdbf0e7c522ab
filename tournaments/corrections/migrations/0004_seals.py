from django.apps.registry import Apps
from django.db import migrations, models

from tournaments.corrections.integrity import digests


def seal_what_is_stored(apps: Apps, schema_editor: object) -> None:
    Seal, Report = apps.get_model("corrections", "Seal"), apps.get_model("tournaments", "Report")
    entrants = apps.get_model("tournaments", "Entrant")._base_manager
    approved = Report.objects.filter(state__in=["approved", "superseded"], reviewed_at__isnull=False)
    for report in approved.iterator(20):
        Seal.objects.create(
            kind="report", key=report.pk, digest=digests.of_report(report, entrants.filter(report=report))
        )
    results = apps.get_model("ratings", "Result")._base_manager.values_list("pk", "digest")
    Seal.objects.bulk_create((Seal(kind="result", key=key, digest=digest) for key, digest in results), batch_size=1000)
    for notice in apps.get_model("corrections", "Comparison").objects.exclude(after=None):
        Seal.objects.create(kind="notice", key=notice.after_id or 0, digest=digests.of_notice(notice))


class Migration(migrations.Migration):
    dependencies = [
        ("corrections", "0003_titles_of_merged_records"),
    ]

    operations = [
        migrations.CreateModel(
            name="Seal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                ("key", models.BigIntegerField()),
                ("digest", models.CharField(max_length=64)),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("kind", "key"), name="sealed_once")],
            },
        ),
        migrations.RunPython(seal_what_is_stored, migrations.RunPython.noop),
    ]
