"""The `hard` bot. It plans the rest of its turn as a whole, against the enemy's best reply."""
