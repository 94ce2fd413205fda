"""The photos on cards and alerts."""
