from django import template

from games.accounts.guest_cookie import KEPT_DAYS

register = template.Library()


@register.simple_tag
def guest_days() -> int:
    return KEPT_DAYS
