"""The components that write a planned building's blocks."""
