"""Words for notifications, repairs and forms."""
