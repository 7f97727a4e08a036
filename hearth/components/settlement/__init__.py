"""Villages: a few buildings on streets round a square. Towns use some of these modules too."""
