"""Files and pastes to typed columns."""
