"""Files and folders: find logs, group them by match, convert them, and keep an archive of the results."""
