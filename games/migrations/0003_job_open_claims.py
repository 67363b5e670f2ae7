from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_derived_fields")]

    operations = [
        migrations.AddField("job", "open_claims", models.PositiveSmallIntegerField(default=0)),
    ]
