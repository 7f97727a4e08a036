"""The default land of the village and the town."""
