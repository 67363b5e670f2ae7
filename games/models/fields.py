"""A column of JSON that every database gives back as it was written."""

import json
from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper


class JSONTextField(models.JSONField):
    """Stored as text, so it can be compared whole but not searched inside.

    PostgreSQL's jsonb would reorder a file's tags and a set's weights, drop the sign of −0.0, turn
    1e22 into an integer, and refuse some strings.
    """

    def db_type(self, connection: BaseDatabaseWrapper) -> str:
        return "text"

    def get_db_prep_value(
        self, value: Any, connection: BaseDatabaseWrapper, prepared: bool = False
    ) -> str:
        return json.dumps(value, allow_nan=False)
