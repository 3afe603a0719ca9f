"""From any valid .mtgr to other forms: tables, and pages to look at."""
