"""Things that grow."""
