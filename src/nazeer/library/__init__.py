"""What a collection holds: its documents, Acts and folders, and how many pass each filter."""
