"""What an administrator sees of users and games."""

from django.contrib import admin
from django.contrib.auth.models import Group

from games.admin.games import GameAdmin
from games.admin.users import UserAdmin
from games.models import Game, User

admin.site.register(Game, GameAdmin)
admin.site.register(User, UserAdmin)
admin.site.unregister(Group)  # There is one role: administrator.
