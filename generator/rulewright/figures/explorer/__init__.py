"""An explore block as plain data: its controls, and the odds and rolls for each case."""
