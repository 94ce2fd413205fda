"""How numbers, units and words are written. Files and typed messages are both read by these."""
