"""What the product does, put together from catalogs, learning and the store."""
