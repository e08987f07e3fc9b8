"""The .TOU file of the AuPair program, in which WESPA takes and archives results."""
