"""The parts that the set-up, options and subentry dialogs are made of."""
