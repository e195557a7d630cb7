"""Legal knowledge as data: Acts, reporters, section headings and old-to-new code tables."""
