import django.contrib.auth.models
import django.contrib.auth.validators
import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.fields
import games.models.game
import games.models.review


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeyDigest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="LongPosition",
            fields=[
                ("digest", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("start", models.TextField()),
                ("moves", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={"unique": "A user with that username already exists."},
                        help_text="Required. 150 characters or fewer. Letters, digits and @/./+/-/_ only.",
                        max_length=150,
                        unique=True,
                        validators=[django.contrib.auth.validators.UnicodeUsernameValidator()],
                        verbose_name="username",
                    ),
                ),
                (
                    "first_name",
                    models.CharField(blank=True, max_length=150, verbose_name="first name"),
                ),
                (
                    "last_name",
                    models.CharField(blank=True, max_length=150, verbose_name="last name"),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                ("is_guest", models.BooleanField(default=False, editable=False)),
                ("pace", models.FloatField(default=1.0)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", django.contrib.auth.models.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="ArenaMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("contestants", games.models.fields.JSONTextField()),
                ("seed", models.BigIntegerField(default=games.models.game.new_seed)),
                ("length", models.PositiveIntegerField()),
                ("minutes", models.PositiveIntegerField()),
                ("seconds_allowed", models.FloatField()),
                ("seconds_spent", models.FloatField(default=0)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="matches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="ArenaGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField()),
                ("moves", games.models.fields.JSONTextField(default=list)),
                ("searches", games.models.fields.JSONTextField(default=dict)),
                ("outcome", models.SmallIntegerField(blank=True, null=True)),
                ("reason", models.CharField(blank=True, max_length=100)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.arenamatch",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(max_length=2000)),
                ("title", models.CharField(max_length=100)),
                ("kind", models.CharField(max_length=32)),
                ("size", models.CharField(blank=True, max_length=32)),
                ("seed", models.IntegerField(null=True)),
                ("answers", games.models.fields.JSONTextField(default=dict)),
                ("checks", models.IntegerField(default=0)),
                ("solved", models.BooleanField(default=False)),
                ("helped", models.BooleanField(default=False)),
                ("updated", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("start", models.TextField(blank=True)),
                ("moves", games.models.fields.JSONTextField(default=list)),
                ("seats", games.models.fields.JSONTextField()),
                ("seed", models.BigIntegerField(default=games.models.game.new_seed)),
                ("rolls", games.models.fields.JSONTextField(blank=True, default=dict)),
                ("inherited", models.PositiveIntegerField(default=0)),
                ("flipped", models.BooleanField(default=False)),
                ("paused", models.BooleanField(default=False)),
                ("outcome", models.SmallIntegerField(blank=True, null=True)),
                ("reason", models.CharField(blank=True, max_length=100)),
                ("names", games.models.fields.JSONTextField(blank=True, default=list)),
                ("tags", games.models.fields.JSONTextField(blank=True, default=dict)),
                ("notes", games.models.fields.JSONTextField(blank=True, default=list)),
                ("digest", models.CharField(blank=True, max_length=32)),
                ("keywords", models.TextField(blank=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("person_revision", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("plies", models.PositiveIntegerField(default=0)),
                ("human_side", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("opponent", models.CharField(blank=True, max_length=200)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("updated", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-updated", "-pk"],
            },
        ),
        migrations.CreateModel(
            name="EngineMove",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveIntegerField()),
                ("record", games.models.fields.JSONTextField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="engine_moves",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("move", "Move"),
                            ("hint", "Hint"),
                            ("lab", "Lab"),
                            ("probe", "Probe"),
                            ("review", "Review"),
                            ("training", "Training"),
                            ("match", "Match"),
                        ],
                        max_length=16,
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=16,
                    ),
                ),
                ("slices_done", models.PositiveIntegerField(default=0)),
                ("attempt", models.PositiveSmallIntegerField(default=0)),
                ("lease_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("visitor", models.CharField(blank=True, max_length=64)),
                ("queued", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("turn", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen", models.DateTimeField(default=django.utils.timezone.now)),
                ("stop_requested", models.BooleanField(default=False)),
                ("result", games.models.fields.JSONTextField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="games.game",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="games.arenamatch",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabSearch",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("request", games.models.fields.JSONTextField()),
                ("nodes", models.BigIntegerField(default=0)),
                ("recording", models.BinaryField(null=True)),
                ("refusal", models.TextField(blank=True)),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lab_search",
                        to="games.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Probe",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("moves", games.models.fields.JSONTextField()),
                ("care", models.PositiveSmallIntegerField()),
                ("finding", games.models.fields.JSONTextField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="probes",
                        to="games.game",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="probe",
                        to="games.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", games.models.fields.JSONTextField(default=list)),
                ("assessments", games.models.fields.JSONTextField(default=list)),
                ("accuracy", models.FloatField(blank=True, null=True)),
                ("decisions", models.PositiveIntegerField(default=0)),
                ("errors", models.PositiveIntegerField(default=0)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="games.game",
                    ),
                ),
                (
                    "job",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="review",
                        to="games.job",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedDifficulty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("choice", games.models.fields.JSONTextField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="difficulties",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=games.models.review.new_token, max_length=32, unique=True
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="share",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("until", models.DateTimeField(db_index=True)),
                ("snapshot", models.BinaryField()),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stages",
                        to="games.job",
                    ),
                ),
            ],
            options={
                "ordering": ["until"],
            },
        ),
        migrations.CreateModel(
            name="TrainingRun",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("plan_data", games.models.fields.JSONTextField()),
                ("origin", models.CharField(max_length=80)),
                ("length", models.PositiveIntegerField()),
                (
                    "opponent",
                    models.CharField(
                        choices=[
                            ("shipped", "the shipped weights"),
                            ("start", "its starting weights"),
                        ],
                        max_length=16,
                    ),
                ),
                ("state", games.models.fields.JSONTextField()),
                ("games_done", models.PositiveIntegerField(default=0)),
                ("tests", games.models.fields.JSONTextField(default=list)),
                ("seconds_spent", models.FloatField(default=0)),
                ("complete", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="TrainingGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("bout_data", games.models.fields.JSONTextField()),
                ("result", models.SmallIntegerField()),
                ("weights", games.models.fields.JSONTextField()),
                (
                    "run",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.trainingrun",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="job",
            name="run",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="job",
                to="games.trainingrun",
            ),
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("visitor", models.CharField(max_length=64)),
                (
                    "lane",
                    models.CharField(
                        choices=[("moves", "Moves"), ("analysis", "Analysis"), ("long", "Long")],
                        max_length=16,
                    ),
                ),
                ("starts_until", models.DateTimeField(db_index=True)),
                ("cpu_until", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("visitor", "lane"), name="one_usage_a_lane")
                ],
            },
        ),
        migrations.CreateModel(
            name="WeightSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("name", models.CharField(max_length=60)),
                ("evaluation", models.CharField(blank=True, max_length=16)),
                ("weights", games.models.fields.JSONTextField()),
                ("updated", models.DateTimeField(auto_now=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="weight_sets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["kind", django.db.models.functions.text.Lower("name"), "pk"],
            },
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.CheckConstraint(
                condition=models.Q(("is_guest", False), ("is_active", False), _connector="OR"),
                name="a_guest_cannot_sign_in",
            ),
        ),
        migrations.AddConstraint(
            model_name="arenagame",
            constraint=models.UniqueConstraint(fields=("match", "index"), name="one_game_an_index"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("owner", "url"), name="one_attempt_per_exercise"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["owner", "-updated", "-id"], name="games_game_owner_i_2e317b_idx"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["owner", "kind", "-updated", "-id"], name="games_game_owner_i_b4ebb0_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="enginemove",
            constraint=models.UniqueConstraint(fields=("game", "index"), name="one_search_a_move"),
        ),
        migrations.AddConstraint(
            model_name="probe",
            constraint=models.UniqueConstraint(fields=("game", "key"), name="one_probe_a_key"),
        ),
        migrations.AddConstraint(
            model_name="saveddifficulty",
            constraint=models.UniqueConstraint(
                fields=("owner", "kind"), name="one_difficulty_per_game"
            ),
        ),
        migrations.AddConstraint(
            model_name="traininggame",
            constraint=models.UniqueConstraint(fields=("run", "number"), name="one_game_a_number"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "turn"], name="games_job_state_67781c_idx"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                fields=("game", "revision", "kind"), name="one_job_a_revision"
            ),
        ),
        migrations.AddConstraint(
            model_name="weightset",
            constraint=models.UniqueConstraint(
                fields=("owner", "kind", "name"), name="one_weight_set_a_name"
            ),
        ),
    ]
