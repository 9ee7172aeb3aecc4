"""A module or folder for each verb, and the opening and saving that they share."""
