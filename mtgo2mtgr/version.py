VERSION = "0.2.0"
RECORDER = f"mtgo2mtgr {VERSION}"
