"""The links of the top bar."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()

# The link under which a page belongs, by its route's name or else by its namespace.
SECTIONS = {
    "home": "home",
    "play": "home",
    "analysis": "analysis:index",
    "editor": "analysis:index",
    "lab": "lab:home",
    "lab:practice": "lab:practice",
    "lab:exercise": "lab:practice",
    "lab:sheet": "lab:practice",
    "lab:lessons": "lab:lessons",
    "lab:lesson": "lab:lessons",
    "classes": "classes:index",
    "training": "training:home",
    "history": "history:list",
    "record": "history:list",
    "files": "history:list",
}


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str) -> str:
    match = getattr(context.get("request"), "resolver_match", None)
    here = match.view_name if match else ""
    if route != (SECTIONS.get(here) or SECTIONS.get(here.partition(":")[0])):
        return format_html('<a class="nav-link" href="{}">{}</a>', reverse(route), label)
    current = "page" if here == route else "true"
    link = '<a class="nav-link" href="{}" aria-current="{}">{}</a>'
    return format_html(link, reverse(route), current, label)
