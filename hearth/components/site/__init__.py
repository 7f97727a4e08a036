"""Plots, paths and settlements."""
