"""The objects that a component is given while it negotiates and builds."""
