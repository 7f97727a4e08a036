"""Meshes and pictures of blocks. Only PNG output and resource packs need Pillow, which is imported on use."""
