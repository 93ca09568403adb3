"""What the host can spare, what stays resident, and whose request runs."""
