from django.core.management.base import BaseCommand

from games.housekeeping import expire


class Command(BaseCommand):
    help = "Delete guests whose cookie has run out, ended sessions, and long-unused lab positions."

    def handle(self, *args: object, **options: object) -> None:
        gone = expire()
        self.stdout.write(
            f"Deleted: guests {gone.guests}, sessions {gone.sessions}, "
            f"lab positions {gone.positions}, records of wrong passwords {gone.wrong_passwords}."
        )
