"""What a component is and promises. Programs and components are written against these."""
