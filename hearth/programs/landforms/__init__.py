"""The lies of the land that a countryside may have."""
