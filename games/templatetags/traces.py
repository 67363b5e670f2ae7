"""`{% trace_panel snapshot side="Yellow" status="Thinking" %}`."""

from django import template

from engine.trace.snapshot import Snapshot
from games.traces.panel import panel_of

register = template.Library()


@register.inclusion_tag("traces/panel.html")
def trace_panel(
    snapshot: Snapshot | None, side: str = "", status: str = "", oob: bool = False
) -> dict[str, object]:
    """The whole `#trace` section; with `oob`, marked for htmx to swap in from a socket frame."""
    panel = panel_of(snapshot, side) if snapshot else None
    return {"panel": panel, "side": side, "status": status, "oob": oob}
