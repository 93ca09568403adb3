"""The decode loop, sampling and verification, drafters and the depth controller."""
