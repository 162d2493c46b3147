"""Files that people read, type and send: rule sets, saved hands, PBN and PTN."""
