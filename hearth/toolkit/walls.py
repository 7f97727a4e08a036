"""What a window or door may ask about the wall that it is set in."""

from hearth.kernel import Port

#: The finishes that count as masonry in a port with no `masonry` term, such as one of a program's own wall.
MASONRY = ("stone", "stucco", "adobe")


def is_masonry(port: Port) -> bool:
    """Whether the wall that offers a `window` or `door` port is masonry and not wood. Pass it `site.port`."""
    return bool(port.terms.get("masonry", port.terms.get("finish") in MASONRY))
