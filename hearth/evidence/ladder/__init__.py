"""Testing two implementations against one spec, to see how far they can be trusted."""
