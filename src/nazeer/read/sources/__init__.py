"""Folders, archives and record files, unpacked into the sources that readers take."""
