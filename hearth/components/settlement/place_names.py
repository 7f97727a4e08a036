"""Names for villages."""

from hearth.kernel import Stream

#: For each style, the beginnings and the ends of names.
_PARTS = {
    "half-timbered": ("Ash Elder Oak Thorn Wil Barrow Hazel Mill", "ford wick bury combe stead mere den"),
    "nordic": ("Bjorn Gran Ulv Sol Hav Ravn Sten Fjell", "vik dal heim nes by holm stad"),
    "mediterranean": ("Monte Villa Porto Castel Valle Rocca", "bello verde rosa sole mare chiara"),
    "east-asian": ("Matsu Taka Shira Kawa Yuki Aka", "mura yama hara zawa saki no"),
}


def village_name(style: str | None, stream: Stream) -> str:
    return "".join(stream.pick(part.split()) for part in _PARTS.get(style or "", _PARTS["half-timbered"]))
