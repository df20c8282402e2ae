"""What stands around every page: the menu, large type, the slides and the jobs' banner."""
