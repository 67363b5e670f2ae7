"""The channel layer of a site in one process."""

import time

from channels.layers import InMemoryChannelLayer


class OneProcessLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Channels' own looks through every socket's queue at each message. Once a second will do."""

    _clean_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._clean_at:
            self._clean_at = time.monotonic() + 1
            super()._clean_expired()
