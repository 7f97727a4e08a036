"""What the user gave that cannot be used."""


class EvidenceError(Exception):
    """The message names the file or option, and the cause."""
