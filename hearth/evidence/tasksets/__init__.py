"""Frozen tasks, and honest measurements of whoever attempts them. The sandbox cannot see this package."""
