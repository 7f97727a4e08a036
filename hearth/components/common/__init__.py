"""Helpers that several kinds of component share."""
