"""Downloads that a user asks for. Nothing else in Nazeer uses the network unasked."""
