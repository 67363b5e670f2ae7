from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.AddField("job", "open_claims", models.PositiveSmallIntegerField(default=0)),
    ]
