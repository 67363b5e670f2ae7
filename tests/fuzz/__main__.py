"""`python -m tests.fuzz --help`: build the sanitized engine, and run a campaign against it."""

import sys

from tests.fuzz import sanitized

if not sanitized.runtime():
    sys.exit("Fuzzing needs GCC with its AddressSanitizer library.")
sanitized.build()
sys.exit(sanitized.python("-m", "tests.fuzz.campaign", *sys.argv[1:]).returncode != 0)
