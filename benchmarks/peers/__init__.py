"""Other tools, at their usual settings, on ready tokens and with their models loaded."""
