"""Choosing among a request's alternatives and its parameters' values."""
