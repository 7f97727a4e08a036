"""One program for each kind of building."""
