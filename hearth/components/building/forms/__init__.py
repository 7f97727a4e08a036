"""The kinds of roof, stair and wall finish."""
