"""Language models and AriEL's rivals: the `kinds` that a folder holds, and other `sources`."""
