"""How far two implementations of one spec can be trusted."""
