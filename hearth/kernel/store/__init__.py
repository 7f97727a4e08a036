"""A scene's records: cells, components, links and requests. One journal can undo any change to them."""
