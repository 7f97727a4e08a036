"""The release number, in a module of its own so that every layer can record it."""

VERSION = "0.1.0"
