"""What a component is handed while it negotiates and builds."""
