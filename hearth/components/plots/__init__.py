"""Buildings on their ground, alone or in rows."""
