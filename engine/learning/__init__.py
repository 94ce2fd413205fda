"""From answers to a belief, a ranking and the next question. No I/O."""
