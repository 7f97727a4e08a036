"""Judging an action under a policy: a paste, a program or server commands."""
