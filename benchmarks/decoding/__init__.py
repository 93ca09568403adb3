"""The decode loop and its passes, against plain decoding and against releases."""
