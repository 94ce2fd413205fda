"""Fetches from addresses that a catalog or an operator names."""
