"""Villages: a few buildings round a shared space."""
