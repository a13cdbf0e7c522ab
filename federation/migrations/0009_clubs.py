import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("federation", "0008_spellings"),
    ]

    operations = [
        migrations.AlterField(
            model_name="invitation",
            name="kind",
            field=models.CharField(
                blank=True,
                choices=[
                    ("arbiter", "Arbiter"),
                    ("unit-officer", "Unit officer"),
                    ("coach", "Coach"),
                    ("organiser", "Club organiser"),
                    ("rating-officer", "Rating officer"),
                    ("title-officer", "Title officer"),
                    ("administrator", "Administrator"),
                ],
                max_length=30,
                verbose_name="Role",
            ),
        ),
        migrations.AlterField(
            model_name="role",
            name="kind",
            field=models.CharField(
                choices=[
                    ("arbiter", "Arbiter"),
                    ("unit-officer", "Unit officer"),
                    ("coach", "Coach"),
                    ("organiser", "Club organiser"),
                    ("rating-officer", "Rating officer"),
                    ("title-officer", "Title officer"),
                    ("administrator", "Administrator"),
                ],
                max_length=30,
                verbose_name="Role",
            ),
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="Name")),
                ("key", models.CharField(max_length=200, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("club", "Club"), ("school", "School")],
                        default="club",
                        max_length=10,
                        verbose_name="Kind",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="clubs",
                        to="federation.unit",
                        verbose_name="Unit",
                    ),
                ),
            ],
            options={
                "ordering": ["unit", "name"],
            },
        ),
        migrations.AddField(
            model_name="invitation",
            name="club",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="federation.club",
                verbose_name="Club or school",
            ),
        ),
        migrations.AddField(
            model_name="role",
            name="club",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                to="federation.club",
                verbose_name="Club or school",
            ),
        ),
        migrations.AddConstraint(
            model_name="role",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("club__isnull", False), ("kind", "coach")),
                    models.Q(models.Q(("kind", "coach"), _negated=True), ("club", None)),
                    _connector="OR",
                ),
                name="club_for_coaches_only",
            ),
        ),
    ]
