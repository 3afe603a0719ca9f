"""From any valid .mtgr to summaries, tables and statistics."""
