"""A situation and a store to ranked cases, provisions and passages."""
