"""What fits a structure to the ground that it finds."""
