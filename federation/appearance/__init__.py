"""What every page says of the federation: its logo, contact details, filing numbers and notice."""
