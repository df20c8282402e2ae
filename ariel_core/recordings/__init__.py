"""Reading a recording: a part of another model's tree of cuts, written down.

Reading one needs no torch. `making` and `server` make recordings. Read
`cuts.py` first, then `replay.py`. `web/engine/recordings` does the same in the browser.
"""
