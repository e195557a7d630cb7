"""One module for each way in which judgments are headed, and the fields that they share."""
