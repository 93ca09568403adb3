"""Act: carries out checked steps, and reads the home for questions."""
