"""Language models, AriEL's rivals, and the folders that they are stored in."""
