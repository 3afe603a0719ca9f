"""Time zones, by their names as people type them."""

import contextlib
import zoneinfo
from functools import cache


def zone_named(typed: str) -> zoneinfo.ZoneInfo | None:
    """Case does not count, a space may stand for an underscore, and a city's name is enough."""
    with contextlib.suppress(zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        if typed == "UTC" or typed.istitle():  # which spares listing them all
            return zoneinfo.ZoneInfo(typed)
    name = _names().get("_".join(typed.casefold().replace(" / ", "/").split()))
    return zoneinfo.ZoneInfo(name) if name else None


@cache
def _names() -> dict[str, str]:
    names = sorted(zoneinfo.available_timezones())
    # Etc/GMT+2 is two hours behind, which nobody means by GMT+2.
    cities = {name.rpartition("/")[2].casefold(): name for name in names if not name.startswith("Etc/")}
    return cities | {name.casefold(): name for name in names}
