"""The commands of the evidence layer."""
