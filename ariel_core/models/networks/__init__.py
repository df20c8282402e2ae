"""The parts in torch that several kinds of model share."""
