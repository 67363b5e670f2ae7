#!/usr/bin/env python
"""Django's commands, from a checkout. An installed copy has them as `advsearch manage`."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "advsearch_site.settings")
    execute_from_command_line(sys.argv)
