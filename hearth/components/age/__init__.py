"""Ageing what has been built: wear, repairs and ruin, worked out from the real blocks and the kinds of their parts."""
