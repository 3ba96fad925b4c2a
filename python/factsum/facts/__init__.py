"""The table of facts, and a file for each source of one."""
