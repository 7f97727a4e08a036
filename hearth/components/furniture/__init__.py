"""The purposes of rooms, and their furniture, lights and rugs."""
