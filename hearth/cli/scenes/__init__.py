"""The commands that build, inspect and convert scenes."""
