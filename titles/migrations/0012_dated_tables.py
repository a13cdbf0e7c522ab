from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("titles", "0011_batches_among_printed_files"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="promotiontable",
            options={"ordering": ["-pk"]},
        ),
        migrations.AlterModelOptions(
            name="ratetable",
            options={"ordering": ["-pk"]},
        ),
        migrations.AddField(
            model_name="promotiontable",
            name="is_replaced",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ratetable",
            name="is_replaced",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="ratetable",
            name="valid_from",
            field=models.DateField(null=True),
        ),
        migrations.AlterField(
            model_name="promotiontable",
            name="valid_from",
            field=models.DateField(null=True),
        ),
    ]
