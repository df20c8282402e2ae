"""What stands around every page: the menu, the slides and the jobs' banner."""
