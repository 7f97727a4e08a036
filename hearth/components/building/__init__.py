"""Buildings: a program of volumes and rooms, the plan that is worked out from it, and the parts that are built."""
