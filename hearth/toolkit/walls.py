"""What a window or door may ask about the wall that it is set in."""

from hearth.kernel import Port

#: The wall finishes that are stone or plastered stone. All others are wooden.
MASONRY = ("stone", "stucco", "adobe")


def is_masonry(port: Port) -> bool:
    """Whether the wall that offers a `window` or `door` port is masonry and not wood. Pass it `site.port`."""
    return port.terms.get("like", port.terms.get("finish")) in MASONRY
