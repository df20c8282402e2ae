"""Work that takes long: it runs in a process of its own, waits its turn, and can be cancelled."""
