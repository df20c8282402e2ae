"""The viewer in the app: the models on offer, the routes that serve them, and the component."""
