"""The ledger of receipts that have been used."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from hearth.evidence.errors import EvidenceError

_SECONDS_TO_WAIT = 30


def default_ledger() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "hearth", "nonces.db")


def spend(ledger: Path, authority: str, nonce: str) -> bool:
    """Record a nonce as used. Returns True only for the first caller, even if several race."""
    ledger.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(ledger, timeout=_SECONDS_TO_WAIT, isolation_level=None)) as database:
            # A later ledger may keep its nonces elsewhere, and each would then pass for unspent.
            if database.execute("PRAGMA user_version").fetchone()[0]:
                raise EvidenceError(f"the ledger {ledger} is of a later version than this Hearth reads")
            database.execute(
                "CREATE TABLE IF NOT EXISTS spent (authority TEXT, nonce TEXT, PRIMARY KEY (authority, nonce))"
            )
            return database.execute("INSERT OR IGNORE INTO spent VALUES (?, ?)", (authority, nonce)).rowcount == 1
    except sqlite3.Error as error:
        raise EvidenceError(f"the ledger {ledger} cannot be used: {error}") from error
