"""Hearth turns a short program and a seed into a Minecraft Java 1.21.1 settlement."""
