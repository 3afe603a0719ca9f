VERSION = "0.1.0"
RECORDER = f"mtgo2mtgr {VERSION}"
