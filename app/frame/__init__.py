"""What stands around every page: the server's routes, the menu, the slides and the jobs' banner."""
