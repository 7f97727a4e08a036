"""Decides where each kind of part goes in the shell: stairs, doors, windows and what is fixed to walls and roofs."""
