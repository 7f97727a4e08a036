"""The components that a building is made of."""
