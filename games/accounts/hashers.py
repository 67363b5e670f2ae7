from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP recommends.

    Django's default takes eight times as long: a minute for a class that signs in together.
    """

    time_cost = 2
    memory_cost = 19 * 1024  # In KiB.
    parallelism = 1
