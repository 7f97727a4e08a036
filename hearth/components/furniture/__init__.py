"""What rooms are furnished and lit with."""
