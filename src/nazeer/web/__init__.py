"""The page and the JSON API, both thin over Collection."""
