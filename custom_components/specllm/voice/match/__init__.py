"""Match: a sentence that one of Home Assistant's own templates covers needs no model."""
