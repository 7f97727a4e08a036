"""What a scene remembers: cells, components, links and requests, all under one journal."""
