"""What people add to a replay: notes on its lines, and corrections of its estimates."""
