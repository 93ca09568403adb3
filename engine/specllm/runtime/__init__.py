"""The engine object, the scheduler and its one worker, requests, jobs and the status."""
