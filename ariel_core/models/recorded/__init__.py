"""Reading a recording: a part of another model's tree of cuts, written down.

No network runs here, so nothing needs torch. `ariel_core.recording` makes recordings. Read
`cuts.py` first, then `replay.py`. `web/engine/recording.ts` does the same in the browser.
"""
