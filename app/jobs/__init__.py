"""Work that takes long and waits its turn. The longest has a process, and can be cancelled."""
