"""Land for them to stand on."""
