"""Makes up a name for a village or town."""

from hearth.kernel import Stream

#: For each style, the beginnings and the endings of names.
_SYLLABLES = {
    "half-timbered": ("Ash Elder Oak Thorn Wil Barrow Hazel Mill", "ford wick bury combe stead mere den"),
    "nordic": ("Bjorn Gran Ulv Sol Hav Ravn Sten Fjell", "vik dal heim nes by holm stad"),
    "mediterranean": ("Monte Villa Porto Castel Valle Rocca", "bello verde rosa sole mare chiara"),
    "east-asian": ("Matsu Taka Shira Kawa Yuki Aka", "mura yama hara zawa saki no"),
}


def place_name(style: str | None, stream: Stream) -> str:
    """Draw a name that suits a style. A style that has no names of its own gets half-timbered ones."""
    beginnings, endings = _SYLLABLES.get(style or "", _SYLLABLES["half-timbered"])
    return stream.pick(beginnings.split()) + stream.pick(endings.split())
