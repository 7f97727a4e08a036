"""Meshes and pictures of blocks. Only PNG output and resource packs need Pillow, which is imported on use.

With resource packs, a state gets the first of these that exists: its models; its built-in shape in a texture named
after it; its built-in look. Of random variants and animation frames the first is used, and grass, leaves and water have
one tint in every biome. Built-in shapes are simplified: curved rails are straight, and flowing water is stepped.

Views are parallel projections with the sun on the viewer's left, so shadows keep no compass bearing. A pack's file over
16 MiB, a texture over 16,777,216 pixels, and a picture of 16,777,216 quads or over 67,108,864 pixels are refused.
"""
