"""The widgets that the panels and screens are made of."""
