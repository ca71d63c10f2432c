"""The ways into the product. The wheel and the extras are imported only when they are timed."""
