"""The default village and town."""
