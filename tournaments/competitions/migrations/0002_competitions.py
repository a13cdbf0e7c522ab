import datetime

import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("federation", "0009_clubs"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="birth_date",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="checked_in",
            field=models.BooleanField(default=False, verbose_name="Checked in"),
        ),
        migrations.AddField(
            model_name="entry",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="federation.club",
                verbose_name="Club or school",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="name",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="entry",
            name="sex",
            field=models.CharField(blank=True, choices=[("M", "Male"), ("F", "Female")], max_length=1),
        ),
        migrations.AddField(
            model_name="entry",
            name="squad_unit",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.unit"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="team",
            field=models.CharField(blank=True, max_length=100, verbose_name="Team"),
        ),
        migrations.AddField(
            model_name="entry",
            name="unit",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.unit"
            ),
        ),
        migrations.AddField(
            model_name="meeting",
            name="attachment",
            field=models.FileField(blank=True, max_length=200, upload_to="regulations/%Y"),
        ),
        migrations.AddField(
            model_name="meeting",
            name="attachment_name",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="meeting",
            name="is_open",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="meeting",
            name="regulations",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="meeting",
            name="schedule",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="section",
            name="born_from",
            field=models.DateField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                    django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                ],
                verbose_name="Born on or after",
            ),
        ),
        migrations.AddField(
            model_name="section",
            name="born_until",
            field=models.DateField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(datetime.date(1900, 1, 1)),
                    django.core.validators.MaxValueValidator(datetime.date(2199, 12, 31)),
                ],
                verbose_name="Born on or before",
            ),
        ),
        migrations.AddField(
            model_name="section",
            name="sex",
            field=models.CharField(
                blank=True, choices=[("M", "Male"), ("F", "Female")], max_length=1, verbose_name="Only for"
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="player",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="federation.player"
            ),
        ),
    ]
