"""`Prefab`, and the steps that turn a schematic into something that can stand on a plot. `preparing.py` runs them."""
