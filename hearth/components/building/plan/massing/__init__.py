"""The first step of a plan: the size, position, roof form and storeys of each volume."""
